// New results never cost the ones that were in their folder.
#pragma once

#include <filesystem>

#include "harness/results/results.hpp"

namespace infolog {

/// Moves `file`, which `run` is about to replace, to NAME.previous.json. What was there goes only
/// if later results have a verdict for all that it had one for; otherwise it gets a name with its
/// date.
void keep_earlier_results(const std::filesystem::path& file, const Run& run);

}  // namespace infolog
