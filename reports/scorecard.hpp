// Which driver is better: the rules that each breaks, out of those that it was held to.
#pragma once

#include "reports/matrix.hpp"

namespace infolog {

/// For each rule that was exercised: `pass`, or the worst verdict of a case that broke it.
using RuleVerdicts = std::map<std::string_view, Verdict>;
RuleVerdicts rule_verdicts(const Matrix& matrix, const std::vector<size_t>& targets);

struct Score {
  size_t column = 0;     ///< Among the matrix's devices.
  size_t exercised = 0;  ///< MUST rules.
  size_t broken = 0;     ///< Of those. A crash or a hang is counted by itself.
  size_t crashes = 0;    ///< Kinds of crashes and hangs.
  size_t warnings = 0;   ///< SHOULD rules broken.
  size_t unjudged = 0;   ///< Cases that were inconclusive, or never ran, in some profile.
  bool abandoned = false;

  /// "13 of 98".
  [[nodiscard]] std::string broken_text() const;
};

/// A score for each device, the best first.
std::vector<Score> scorecard(const Matrix& matrix);

}  // namespace infolog
