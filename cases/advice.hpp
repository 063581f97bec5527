#pragma once

#include "harness/results/results.hpp"

namespace infolog {

/// The rule as reports show it, with the title of its fault and its advice.
RuleInfo info_of(const Rule& rule);

}  // namespace infolog
