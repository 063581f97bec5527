#pragma once

#include <filesystem>

#include "harness/results/results.hpp"

namespace infolog {

inline constexpr int kResultsFormat = 1;
inline constexpr size_t kResultsFileLimit = size_t{256} << 20;

std::string results_json(const Run& run);

Run parse_results(std::string_view json);
/// Takes a file, or a folder with a results.json. Throws an Error that names the file and what is
/// wrong with it.
Run load_results(const std::filesystem::path& given);

}  // namespace infolog
