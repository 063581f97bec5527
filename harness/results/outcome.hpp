// The outcome of a run. It is computed only here, so the exit status and all reports agree.
#pragma once

#include "harness/results/results.hpp"

namespace infolog {

enum ExitStatus { kAsExpected = 0, kUnexpected = 1, kNotDone = 2 };

struct RunOutcome {
  ExitStatus status = kAsExpected;
  /// Why the job was not done.
  std::vector<std::string> reasons;

  [[nodiscard]] std::string_view title() const;
  [[nodiscard]] std::string_view symbol() const;
};

RunOutcome outcome_of(const Run& run);

/// Says why a run judged too few cases: one reason for each such target, or one for the whole run.
/// Without `has_every_case`, a single target may skip all the selected cases.
std::vector<std::string> untested(const Run& run, bool has_every_case);

}  // namespace infolog
