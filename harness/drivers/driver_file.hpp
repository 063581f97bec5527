#pragma once

#include "harness/drivers/driver.hpp"

namespace infolog {

/// The drivers of a TOML file, which docs/drivers.md describes. An Error gives file and line.
std::vector<Driver> load_driver_file(const std::filesystem::path& file,
                                     WindowSystem window_system = WindowSystem::egl);

}  // namespace infolog
