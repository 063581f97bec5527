// The drivers that this machine has, found without loading any.
#pragma once

#include "harness/drivers/driver.hpp"

namespace infolog {

/// One driver for each glvnd vendor, so that one that crashes cannot hide the others. If Mesa is
/// installed, softpipe and zink follow.
std::vector<Driver> installed_drivers(WindowSystem window_system);

/// What this machine suggests about a driver that did not start, to append to the reason.
std::string hint_for(const Driver& driver);

/// llvmpipe, softpipe or zink. Throws Error for any other name.
Driver mesa_back_end(const std::string& name);

}  // namespace infolog
