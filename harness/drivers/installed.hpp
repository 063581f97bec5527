// The drivers that this machine has, found without loading any.
#pragma once

#include "harness/drivers/driver.hpp"

namespace infolog {

/// One driver for each glvnd vendor, so that one that crashes cannot hide the others. If Mesa is
/// installed, softpipe and zink follow.
std::vector<Driver> installed_drivers();

/// llvmpipe, softpipe or zink. Throws Error for any other name.
Driver mesa_back_end(const std::string& name);

}  // namespace infolog
