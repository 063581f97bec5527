#pragma once

#include "harness/supervisor/executor.hpp"

namespace infolog {

/// Runs the plan on one target, and stores the results in it: the tasks in a safe order, the
/// controls that their findings call for, the unexpected failures once more, and their shrinking.
/// When the run is interrupted, `target` has what was finished.
void run_target(const Plan& plan, const Baseline& baseline, Executor& executor, Target& target,
                const std::function<void()>& on_done);

}  // namespace infolog
