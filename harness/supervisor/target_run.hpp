#pragma once

#include "harness/supervisor/executor.hpp"

namespace infolog {

/// Runs the plan on one target, and stores the results in it. It runs the tasks, then the plain
/// cases needed to recognise general faults, and then reruns and shrinks the unexpected failures.
/// If the run is interrupted, `target` has the results that were finished.
void run_target(const Plan& plan, const Baseline& baseline, Executor& executor, Target& target,
                const std::function<void()>& on_done);

}  // namespace infolog
