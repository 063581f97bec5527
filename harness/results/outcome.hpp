// The one outcome of a run. The exit status and every report show this, and none works it out
// again.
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

/// What a run that started has failed to test: a reason for each target, or one for all. Where only
/// some cases were selected, it is lawful for a target to skip them all.
std::vector<std::string> untested(const Run& run, bool has_every_case);

}  // namespace infolog
