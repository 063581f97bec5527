// What the commands print.
#pragma once

#include "harness/results/diff.hpp"
#include "reports/matrix.hpp"
#include "reports/terminal/screen.hpp"

namespace infolog {

/// The scorecard, the matrix and the findings. It ends with whatever makes the run red.
std::string terminal_matrix(const Matrix& matrix, const Screen& screen);
/// One finding with its evidence and its commands.
std::string terminal_finding(const Matrix& matrix, const Group& group, const Screen& screen);
std::string terminal_devices(const Run& run, const Screen& screen);
std::string terminal_diff(const Diff& diff, const Screen& screen);

}  // namespace infolog
