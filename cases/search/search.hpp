// `infolog explore` on one target: the supervisor draws trials, and workers play them.
#pragma once

#include <atomic>

#include "harness/supervisor/plan.hpp"

namespace infolog::search {

struct Budget {
  double seconds = 10;  ///< For all targets together.
  uint64_t steps = 0;   ///< For each target. If given, time does not count.
  uint32_t seed = 0;
};

/// Shared by all targets, for a progress line.
struct Tally {
  std::atomic<uint64_t> steps = 0;
  std::atomic<uint64_t> findings = 0;
  std::function<void()> on_change;
};

/// Fills in the target's `searched`, and gives it a result for each finding and one for the rest of
/// each generator's trials.
void explore(const Budget& budget, const TargetAccess& access, Tally& tally);

/// What a report needs to know of one of those results.
CaseInfo describe_result(std::string_view id);

}  // namespace infolog::search
