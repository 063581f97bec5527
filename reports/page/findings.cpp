// Findings and open questions, one entry a rule.
#include <algorithm>
#include <set>

#include "harness/base/text.hpp"
#include "reports/page/parts.hpp"

namespace infolog::page {
namespace {

Html exhibits_of(const Group& group, Evidence& evidence) {
  Html out;
  if (group.info != nullptr) {
    out += Html(R"(<p class="hint">{} · applies to: {} · {}</p>)", name_of(group.info->strength),
                group.info->scope, group.info->clauses);
  }
  std::set<std::string> shown;
  for (const Occurrence& occurrence : group.occurrences) {
    if (shown.insert(evidence.id_of(occurrence.result)).second) {
      out += evidence.element(occurrence.result);
    }
  }
  return out;
}

Html title_of(const Group& group) {
  return Html(R"(<span class="title"><code>{}</code> <small>{}</small><span>{}</span></span>)",
              group.rule, count_of(group.cases().size(), "case"),
              group.info == nullptr ? "" : group.info->summary);
}

/// The cases on which drivers disagree.
std::set<std::string_view> disputed_cases(const Matrix& matrix) {
  std::set<std::string_view> ids;
  for (size_t row = 0; row < matrix.run.cases.size(); ++row) {
    if (matrix.drivers_disagree(row)) ids.insert(matrix.run.cases[row].id);
  }
  return ids;
}

bool is_disputed(const Group& group, const std::set<std::string_view>& disputed) {
  return std::ranges::any_of(
      group.occurrences, [&](const Occurrence& it) { return disputed.contains(it.result->id); });
}

Html answers_of(const Run& run, const Group& group) {
  std::map<std::string, std::map<std::string, std::set<size_t>>> answers;
  for (const auto& [target, result, finding] : group.occurrences) {
    answers[finding->what][finding->observed].insert(target);
  }
  Html out = Html(R"(<span class="answers">)");
  for (const auto& [what, by_answer] : answers) {
    if (answers.size() > 1) out += Html("<small>{}</small>", what);
    for (const auto& [answer, targets] : by_answer) {
      out +=
          Html("<span><b>{}</b> {}</span>", answer, chips(run, {targets.begin(), targets.end()}));
    }
  }
  return out + Html("</span>");
}

}  // namespace

Html findings_section(const Matrix& matrix, Evidence& evidence) {
  const Html badges[] = {Html(R"(<span class="badge fail">✗ fail</span>)"),
                         Html(R"(<span class="badge fail known">✗ known</span>)"),
                         Html(R"(<span class="badge warn">! warn</span>)")};
  const std::set<std::string_view> disputed = disputed_cases(matrix);
  Html entries;
  for (const Group& group : matrix.groups) {
    if (group.kind == Group::Kind::question) continue;
    entries += Html(
        R"(<details class="entry" {}><summary>{}{}<span class="where">{}</span></summary>{}</details>)",
        flags(group.kind != Group::Kind::warning, is_disputed(group, disputed)),
        badges[static_cast<size_t>(group.kind)], title_of(group),
        chips(matrix.run, group.targets()), exhibits_of(group, evidence));
  }
  return Html(R"(<section id="findings"><h2>Findings</h2>{}</section>)",
              entries.empty() ? Html("<p>No rule was broken.</p>")
                              : Html(R"(<div class="entries">{}</div>)", entries));
}

Html questions_section(const Matrix& matrix, Evidence& evidence) {
  const std::set<std::string_view> disputed = disputed_cases(matrix);
  Html differing;
  Html agreeing;
  for (const Group& group : matrix.groups) {
    if (group.kind != Group::Kind::question) continue;
    const bool differ = is_disputed(group, disputed);
    (differ ? differing : agreeing) += Html(
        R"(<details class="entry" {}><summary><span class="badge note">{}</span>{}{}</summary>{}</details>)",
        flags(false, differ), differ ? "≠ differ" : "= agree", title_of(group),
        answers_of(matrix.run, group), exhibits_of(group, evidence));
  }
  if (differing.empty() && agreeing.empty()) return {};
  return Html(
      R"(<section id="questions"><h2>Open questions</h2><p class="hint">The specifications allow every answer here.</p><div class="entries">{}{}</div></section>)",
      differing, agreeing);
}

}  // namespace infolog::page
