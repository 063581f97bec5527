// The supervisor never loads a driver. It starts workers, holds them to deadlines, and outlives
// them.
#pragma once

#include "harness/supervisor/target_run.hpp"

namespace infolog {

struct Supervised {
  Run run;
  /// Why the job was not done in full. The run holds whatever could be done.
  std::vector<std::string> missing;
  /// One of each for every target.
  std::vector<Baseline> baselines;
  std::vector<Driver> drivers;
};

/// Runs the plan on every selected target. An interrupt gives an incomplete run.
Supervised supervise(const Selection& selection, const Plan& plan);

}  // namespace infolog
