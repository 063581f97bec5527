#pragma once

#include "harness/probe/probe.hpp"

namespace infolog {

/// All that this program's workers can run: the cases, and samples.
Result run_job(const Job& job, Probe& probe);

}  // namespace infolog
