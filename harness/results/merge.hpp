#pragma once

#include "harness/results/results.hpp"

namespace infolog {

/// One run out of many. Targets with equal names get distinct ids; exact copies count once.
Run merge(std::vector<Run> runs);

}  // namespace infolog
