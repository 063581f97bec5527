// Keeps a run from overwriting the results that are already in its folder.
#pragma once

#include <filesystem>

#include "harness/results/results.hpp"

namespace infolog {

/// Renames `file`, which `run` is about to replace, to NAME.previous.json. An older file of that
/// name is dropped only if newer results cover all its targets and cases. Otherwise it is kept,
/// with its date in its name.
void keep_earlier_results(const std::filesystem::path& file, const Run& run);

}  // namespace infolog
