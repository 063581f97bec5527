// The drivers compared: a score for each, and each rule by driver.
#include "harness/base/text.hpp"
#include "reports/clauses.hpp"
#include "reports/page/sections.hpp"
#include "reports/scorecard.hpp"

namespace infolog::page {
namespace {

Html count_cell(size_t count) {
  return Html(R"(<td class="{}">{})", count == 0 ? "none" : "some", count);
}

Html score_row(const Matrix& matrix, const Score& score) {
  const size_t percent =
      score.abandoned ? 100 : 100 * score.broken / std::max<size_t>(score.exercised, 1);
  return Html(
      R"(<tr>{}<td><b>{}</b><span class="bar bad"><span style="width:{}%"></span></span>{}{}{})",
      device_picker(matrix.run, matrix.devices.columns[score.column]), score.broken_text(), percent,
      count_cell(score.crashes), count_cell(score.warnings), count_cell(score.unjudged));
}

std::optional<Verdict> verdict_on(const RuleInfo& rule, const RuleVerdicts& verdicts) {
  const auto found = verdicts.find(rule.id);
  return found == verdicts.end() ? std::nullopt : std::optional(found->second);
}

Html rule_cell(std::optional<Verdict> verdict) {
  if (!verdict)
    return Html(R"(<td class="skip" title="not exercised">{})", symbol_of(Verdict::skip));
  return Html(R"(<td class="{0}" title="{0}">{1})", name_of(*verdict), symbol_of(*verdict));
}

Html rules_table(const Matrix& matrix, const Html& rows) {
  Html head = Html("<thead><tr><th>Rule");
  for (const DeviceColumn& column : matrix.devices.columns)
    head += Html(R"(<th scope="col">{})", device_heading(column));
  return Html(
      R"(<div class="frame"><table class="grid by-device">{}</thead><tbody>{}</table></div>)", head,
      rows);
}

}  // namespace

Html advice_html(const RuleInfo& rule) {
  return rule.advice.empty() ? Html() : Html(R"(<span class="advice">{}</span>)", rule.advice);
}

Html clauses_html(const RuleInfo& rule) {
  Html out;
  for (const auto& [text, address] : clauses_of(rule)) {
    if (!out.empty()) out += Html("; ");
    out += address.empty() ? Html("{}", text)
                           : Html(R"(<a href="{}" rel="noreferrer">{}</a>)", address, text);
  }
  return out;
}

Section scorecard_section(const Matrix& matrix) {
  Section section{"scorecard", "Scorecard", "Scorecard"};
  const std::vector<Score> scores = scorecard(matrix);
  if (scores.empty()) return section;

  Html rows;
  for (const Score& score : scores) rows += score_row(matrix, score);
  section.content = Html(
      R"(<p class="hint">The best first. A rule counts only where it was exercised, so a feature that a driver lacks neither helps nor hurts it.<span class="scripted"> Tick drivers to see only those.</span></p>
<div class="scroll"><table class="plain scores"><tr><th>Driver<th>MUST rules broken<th>Crashes, hangs<th>Warnings<th>Cases not judged{}</table></div>)",
      rows);
  return section;
}

Section rules_section(const Matrix& matrix) {
  std::vector<RuleVerdicts> by_target;
  for (size_t target = 0; target < matrix.run.targets.size(); ++target)
    by_target.push_back(rule_verdicts(matrix, {target}));
  std::vector<RuleVerdicts> by_device;
  for (const DeviceColumn& column : matrix.devices.columns)
    by_device.push_back(rule_verdicts(matrix, column.targets));
  std::map<std::string_view, std::vector<size_t>> newly_broken;
  for (const Group& group : matrix.groups) {
    if (group.is_change()) newly_broken[group.rule] = group.targets();
  }

  Html broken;
  Html others;
  for (const RuleInfo& rule : matrix.run.rules) {
    Marks marks(by_target.size());
    bool is_broken = false;
    for (size_t target = 0; target < by_target.size(); ++target) {
      const std::optional<Verdict> verdict = verdict_on(rule, by_target[target]);
      if (!verdict || rule.strength == Strength::open) continue;
      marks[target] =
          Marks::of(*verdict, std::ranges::binary_search(newly_broken[rule.id], target));
      is_broken |= verdict != Verdict::pass;
    }
    Html& rows = is_broken ? broken : others;
    rows += Html(
        R"(<tr {0}><th scope="row"><div class="rule" id="rule-{1}">{2}{3}<small><code>{1}</code> {4} · {5}</small></div>)",
        marks.attribute(), rule.id, rule.summary, advice_html(rule), name_of(rule.strength),
        clauses_html(rule));
    if (rule.strength == Strength::open) continue;
    for (const RuleVerdicts& verdicts : by_device) rows += rule_cell(verdict_on(rule, verdicts));
  }
  Section section{"rules", "Rules", "Rules by driver"};
  if (!broken.empty()) section.content += rules_table(matrix, broken);
  if (!others.empty())
    section.content += Html(
        R"(<details class="more"><summary>The rules that no driver breaks</summary>{}</details>)",
        rules_table(matrix, others));
  return section;
}

}  // namespace infolog::page
