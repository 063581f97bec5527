#pragma once

#include "reports/matrix.hpp"

namespace infolog {

enum class Detail { brief, full };

/// What is worth saying beside the verdicts: why the run was not done, stale baseline entries,
/// flakes, crashes at shutdown, and how far a search got.
std::vector<std::string> remarks_on(const Run& run, Detail detail);

}  // namespace infolog
