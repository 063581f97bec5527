#pragma once

#include "harness/results/results.hpp"

namespace infolog {

/// The broken shaders in fixtures/mistakes/, by which the quality of logs is compared. Files with
/// one stem are linked together. A last line `// expect: line=5 name=gain` tells what is wrong.
std::vector<Sample> common_mistakes();

}  // namespace infolog
