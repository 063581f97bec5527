#pragma once

#include "harness/probe/probe.hpp"

namespace infolog {

/// Runs a job in a worker: a case, a sample or a trial of the search.
Result run_job(const Job& job, Probe& probe);

}  // namespace infolog
