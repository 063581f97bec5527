// The drivers that this machine has, found without loading any.
#pragma once

#include "harness/drivers/driver.hpp"

namespace infolog {

/// Each glvnd vendor by itself, so that one that crashes cannot hide the others; then softpipe
/// and zink, if there is a Mesa.
std::vector<Driver> installed_drivers();

/// llvmpipe, softpipe or zink. Throws Error for any other name.
Driver mesa_back_end(const std::string& name);

}  // namespace infolog
