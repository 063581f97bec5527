#pragma once

#include "harness/probe/probe.hpp"

namespace infolog {

/// Compiles a sample, links it if it has several shaders, and returns its log. A mistake in the
/// sample is no fault of the driver's: the verdict speaks only of how the log was handed over.
Result run_sample(Probe& probe, const Sample& sample);

}  // namespace infolog
