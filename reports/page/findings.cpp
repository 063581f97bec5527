// Findings and open questions, one entry a rule.
#include <algorithm>
#include <set>

#include "harness/base/text.hpp"
#include "reports/page/parts.hpp"

namespace infolog::page {
namespace {

std::string exhibits_of(const Group& group, Evidence& evidence) {
  std::string out;
  if (group.info != nullptr) {
    put(out, R"(<p class="hint">{} · applies to: {} · {}</p>)", name_of(group.info->strength),
        markup(group.info->scope), markup(group.info->clauses));
  }
  std::set<std::string> shown;
  for (const Occurrence& occurrence : group.occurrences) {
    if (shown.insert(evidence.id_of(occurrence.result)).second) {
      out += evidence.element(occurrence.result);
    }
  }
  return out;
}

std::string title_of(const Group& group) {
  return format(R"(<span class="title"><code>{}</code> <small>{}</small><span>{}</span></span>)",
                markup(group.rule), count_of(group.cases().size(), "case"),
                group.info == nullptr ? "" : markup(group.info->summary));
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

std::string answers_of(const Run& run, const Group& group) {
  std::map<std::string, std::map<std::string, std::set<size_t>>> answers;
  for (const auto& [target, result, finding] : group.occurrences) {
    answers[finding->what][finding->observed].insert(target);
  }
  std::string out = R"(<span class="answers">)";
  for (const auto& [what, by_answer] : answers) {
    if (answers.size() > 1) put(out, "<small>{}</small>", markup(what));
    for (const auto& [answer, targets] : by_answer) {
      put(out, "<span><b>{}</b> {}</span>", markup(answer),
          chips(run, {targets.begin(), targets.end()}));
    }
  }
  return out + "</span>";
}

}  // namespace

std::string findings_section(const Matrix& matrix, Evidence& evidence) {
  constexpr const char* kBadges[] = {R"(<span class="badge fail">✗ fail</span>)",
                                     R"(<span class="badge fail known">✗ known</span>)",
                                     R"(<span class="badge warn">! warn</span>)"};
  const std::set<std::string_view> disputed = disputed_cases(matrix);
  std::string entries;
  for (const Group& group : matrix.groups) {
    if (group.kind == Group::Kind::question) continue;
    put(entries,
        R"(<details class="entry" {}><summary>{}{}<span class="where">{}</span></summary>{}</details>)",
        flags(group.kind != Group::Kind::warning, is_disputed(group, disputed)),
        kBadges[static_cast<size_t>(group.kind)], title_of(group),
        chips(matrix.run, group.targets()), exhibits_of(group, evidence));
  }
  return format(R"(<section id="findings"><h2>Findings</h2>{}</section>)",
                entries.empty() ? "<p>No rule was broken.</p>"
                                : R"(<div class="entries">)" + entries + "</div>");
}

std::string questions_section(const Matrix& matrix, Evidence& evidence) {
  const std::set<std::string_view> disputed = disputed_cases(matrix);
  std::string differing;
  std::string agreeing;
  for (const Group& group : matrix.groups) {
    if (group.kind != Group::Kind::question) continue;
    const bool differ = is_disputed(group, disputed);
    put(differ ? differing : agreeing,
        R"(<details class="entry" {}><summary><span class="badge note">{}</span>{}{}</summary>{}</details>)",
        flags(false, differ), differ ? "≠ differ" : "= agree", title_of(group),
        answers_of(matrix.run, group), exhibits_of(group, evidence));
  }
  if (differing.empty() && agreeing.empty()) return "";
  return format(
      R"(<section id="questions"><h2>Open questions</h2><p class="hint">The specifications allow every answer here.</p><div class="entries">{}{}</div></section>)",
      differing, agreeing);
}

}  // namespace infolog::page
