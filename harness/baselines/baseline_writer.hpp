#pragma once

#include <filesystem>

#include "harness/results/results.hpp"

namespace infolog {

enum class Flakes { leave_out, record };

/// Whether `infolog baseline` puts the result in a fails file, or could put it in a flakes file.
bool is_steady_failure(const Result& result);
bool is_recordable_flake(const Result& result);

/// Brings the files of every target in line with `run`, keeping people's comments and the
/// entries of cases that were not judged. Returns the files written.
std::vector<std::filesystem::path> write_baselines(const std::filesystem::path& folder,
                                                   const Run& run,
                                                   Flakes flakes = Flakes::leave_out);

}  // namespace infolog
