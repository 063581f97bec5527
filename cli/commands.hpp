#pragma once

#include "cli/options.hpp"

namespace infolog {

ExitStatus devices_command(const Options& options);
ExitStatus list_command(const Options& options);
ExitStatus explain_command(const Options& options);
ExitStatus run_command(const Options& options);
ExitStatus explore_command(const Options& options);
ExitStatus shaders_command(const Options& options);
ExitStatus report_command(const Options& options);
ExitStatus diff_command(const Options& options);
ExitStatus baseline_command(const Options& options);
ExitStatus reproduce_command(const Options& options);

}  // namespace infolog
