// The quality of each driver's logs, and the built-in mistakes that it is measured on.
#include <set>

#include "harness/base/text.hpp"
#include "harness/results/dialect.hpp"
#include "reports/log_scores.hpp"
#include "reports/page/sections.hpp"
#include "reports/page/sources.hpp"

namespace infolog::page {
namespace {

Html score_cell(const QualityScore& score) {
  const size_t met = score.of - score.misses.size();
  const Html count = Html(R"({} of {}<span class="bar"><span style="width:{}%"></span></span>)",
                          met, score.of, 100 * met / std::max<size_t>(score.of, 1));
  if (score.misses.empty()) return Html("<td>{}", count);
  Html links;
  for (const Sample* sample : score.misses)
    links += Html(R"(<li><a href="#mistake-{0}">{0}</a>)", sample->name);
  return Html(
      R"(<td><details><summary>{}</summary><small>Not on:</small><ul class="misses">{}</ul></details>)",
      count, links);
}

/// Targets with the same misses share a row.
Html scores_table(const Matrix& matrix, const std::vector<Comparison>& comparisons) {
  std::vector<std::pair<LogScores, std::vector<size_t>>> rows;
  const std::vector<LogScores> scores = score_logs(comparisons, matrix.run.targets.size());
  for (size_t target = 0; target < scores.size(); ++target) {
    if (scores[target].front().of == 0) continue;
    auto row =
        std::ranges::find_if(rows, [&](const auto& it) { return it.first == scores[target]; });
    if (row == rows.end()) row = rows.insert(row, {scores[target], {}});
    row->second.push_back(target);
  }
  Html out = Html(R"(<div class="scroll"><table class="plain scores"><tr><th>Driver)");
  for (const Quality& quality : kQualities)
    out += Html("<th>{}<small>of {}</small>", quality.title, quality.counted);
  for (const auto& [own, targets] : rows) {
    out += Html(R"(<tr data-targets="{}"><th scope="row">{})", join(targets, " "),
                chips(matrix.devices, targets));
    for (const QualityScore& score : own) out += score_cell(score);
  }
  return out + Html("</table></div>");
}

/// The source as the targets of one dialect were given it, and their logs.
Html dialect_html(const Matrix& matrix, const Comparison& comparison,
                  const std::vector<Dialect>& by_target, Dialect dialect) {
  Html logs;
  for (Reaction reaction : comparison.reactions) {
    std::erase_if(reaction.targets, [&](size_t it) { return by_target[it] != dialect; });
    if (!reaction.targets.empty()) logs += reaction_html(matrix.devices, reaction, "note");
  }
  if (logs.empty()) return {};
  const Sample& sample = *comparison.sample;
  Html sources;
  for (const auto& [stage, source, origins] : sample.shaders) {
    if (const std::optional<std::string> text = in_dialect(source, dialect))
      sources += source_html({stage, *text}, {{sample.line, Severity::error}});
  }
  return Html(
      R"(<div class="dialect"><div class="beside">{}</div><div class="beside">{}</div></div>)",
      sources, logs);
}

/// Neither outcome is a failure here, so each is marked as an answer.
Marks marks_of_mistake(const Comparison& comparison, size_t targets) {
  Marks marks(targets);
  for (const Reaction& reaction : comparison.reactions) {
    if (!was_exercised(reaction.result->verdict)) continue;
    for (const size_t target : reaction.targets)
      marks[target] = marks.of_answer(std::string(reaction.outcome()));
  }
  return marks;
}

}  // namespace

Section logs_section(const Matrix& matrix) {
  Section section{"logs", "Logs", "How good are the logs?"};
  const std::vector<Comparison> comparisons = compare_samples(matrix.run);
  if (comparisons.empty()) return section;
  std::vector<Dialect> by_target;
  for (const Target& target : matrix.run.targets)
    by_target.push_back(dialect_for(target.profile, target.language));
  const std::set<Dialect> dialects(by_target.begin(), by_target.end());
  Html entries;
  for (const Comparison& comparison : comparisons) {
    const Sample& sample = *comparison.sample;
    Html body;
    for (const Dialect dialect : dialects)
      body += dialect_html(matrix, comparison, by_target, dialect);
    const bool is_accepted = std::ranges::any_of(
        comparison.reactions, [](const Reaction& it) { return it.result->accepted == true; });
    entries += Html(
        R"(<details class="entry sample" id="mistake-{0}" {1}><summary><code>{0}</code><small>{2}{3}{4}</small></summary>{5}</details>)",
        sample.name, marks_of_mistake(comparison, matrix.run.targets.size()).attribute(),
        sample.line > 0 ? format("line {}", sample.line) : "at link time",
        sample.identifier.empty() ? "" : " · " + sample.identifier,
        is_accepted ? " · some drivers accept it" : "", body);
  }
  section.content = Html(
      R"(<p class="hint">{} that people make. This informs; only the rules can fail a driver. Lines and columns count only in a format that the suite knows. Open a score to see its misses.</p>{}<div class="entries">{}</div>)",
      count_of(comparisons.size(), "mistake"), scores_table(matrix, comparisons), entries);
  return section;
}

}  // namespace infolog::page
