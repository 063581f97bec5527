#pragma once

#include "harness/results/results.hpp"

namespace infolog {

/// Merges runs into one. Targets with equal names get distinct ids, and exact copies count once.
Run merge(std::vector<Run> runs);

}  // namespace infolog
