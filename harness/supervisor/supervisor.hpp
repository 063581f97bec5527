// The supervisor never loads a driver. It starts workers, enforces deadlines and survives crashes.
#pragma once

#include "harness/supervisor/discovery.hpp"
#include "harness/supervisor/plan.hpp"

namespace infolog {

struct Supervised {
  Run run;  ///< Whatever could be done, and why the rest could not.
  /// These three are parallel to `run.targets`.
  std::vector<Baseline> baselines;
  std::vector<Driver> drivers;
  std::vector<int> device_indices;
};

/// Runs the plan on every selected target. An interrupt gives an incomplete run.
Supervised supervise(const Selection& selection, const Plan& plan);

}  // namespace infolog
