#pragma once

#include "harness/worker/driver_host.hpp"

namespace infolog {

/// If the supervisor started this process as a worker, serves it and never returns.
/// Every main calls this first, since a worker is the same program started again.
void serve_if_worker(int argc, char** argv, JobRunner run_job);

}  // namespace infolog
