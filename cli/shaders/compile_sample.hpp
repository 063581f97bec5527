#pragma once

#include "harness/probe/probe.hpp"

namespace infolog {

/// Compiles a sample, links it if it is a pair, and returns its log. A mistake in the sample is
/// no fault of the driver's: the verdict speaks only of how the log was handed over.
Result run_sample(Probe& probe, const Sample& sample);

/// The #version line that a source starts with, without comments; empty if it has none.
std::string version_line(std::string_view source);

}  // namespace infolog
