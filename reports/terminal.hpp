// What the commands print. All text from drivers and files is made harmless here.
#pragma once

#include "harness/results/diff.hpp"
#include "reports/matrix.hpp"

namespace infolog {

inline constexpr size_t kColumns = 100;

std::string terminal_matrix(const Matrix& matrix, bool colour);
std::string terminal_devices(const Run& run);
std::string terminal_diff(const Diff& diff);

/// `text` after `label`, wrapped to fit, with later lines indented as far as the label is wide.
std::string hanging_indent(std::string_view label, std::string_view text);

}  // namespace infolog
