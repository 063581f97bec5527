#include "reports/scorecard.hpp"

#include <set>

#include "harness/base/format.hpp"

namespace infolog {
namespace {

void add_verdicts(const Matrix& matrix, const Target& target, RuleVerdicts& verdicts) {
  for (const std::string& rule : target.exercised) verdicts.emplace(rule, Verdict::pass);
  for (const Result& result : target.results) {
    // Results need not say which rules were exercised. Those that a judged case cites then count.
    if (target.exercised.empty() && was_exercised(result.verdict)) {
      for (const std::string& rule : matrix.run.cases[matrix.row_of(result.id)].rules)
        verdicts.emplace(rule, Verdict::pass);
    }
    for (const std::string& rule : result.broken) {
      const RuleInfo* info = matrix.rule(rule);
      const bool is_checked = info != nullptr && !crashed_or_hung(result.verdict);
      const Verdict verdict = is_checked ? verdict_for(info->strength) : result.verdict;
      // A breach that a check saw says more about the rule than a crash on the way to it.
      Verdict& worst = verdicts.emplace(rule, verdict).first->second;
      if (worst == Verdict::pass || is_checked) worst = verdict;
    }
  }
}

Score score_of(const Matrix& matrix, size_t column) {
  const std::vector<size_t>& targets = matrix.devices.columns[column].targets;
  Score score{.column = column};
  for (const auto& [rule, verdict] : rule_verdicts(matrix, targets)) {
    const RuleInfo* info = matrix.rule(rule);
    if (info == nullptr ? verdict == Verdict::fail : is_mandatory(info->strength))
      ++score.exercised;
    if (verdict == Verdict::fail) ++score.broken;
    if (verdict == Verdict::warn) ++score.warnings;
  }
  std::set<std::string_view> crashes;
  std::set<std::string_view> unjudged;
  for (const size_t target : targets) {
    score.abandoned |= matrix.run.targets[target].abandoned;
    for (const Result& result : matrix.run.targets[target].results) {
      if (crashed_or_hung(result.verdict)) crashes.insert(result.reason);
      if (!was_exercised(result.verdict) && result.verdict != Verdict::skip)
        unjudged.insert(result.id);
    }
  }
  score.crashes = crashes.size();
  score.unjudged = unjudged.size();
  return score;
}

}  // namespace

RuleVerdicts rule_verdicts(const Matrix& matrix, const std::vector<size_t>& targets) {
  RuleVerdicts verdicts;
  for (const size_t target : targets) add_verdicts(matrix, matrix.run.targets[target], verdicts);
  return verdicts;
}

std::string Score::broken_text() const {
  return abandoned ? "given up on" : format("{} of {}", broken, exercised);
}

std::vector<Score> scorecard(const Matrix& matrix) {
  std::vector<Score> scores;
  for (size_t column = 0; column < matrix.devices.columns.size(); ++column)
    scores.push_back(score_of(matrix, column));
  std::ranges::stable_sort(scores, {}, [](const Score& it) {
    const double share = static_cast<double>(it.broken + it.crashes) /
                         static_cast<double>(std::max<size_t>(it.exercised, 1));
    return std::tuple(it.abandoned || it.exercised == 0, share, it.warnings);
  });
  return scores;
}

}  // namespace infolog
