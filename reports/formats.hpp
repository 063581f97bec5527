// The files that `run` and `report` write. A new format is a function, and a row in formats.cpp.
#pragma once

#include "harness/base/files.hpp"
#include "reports/matrix.hpp"

namespace infolog {

std::string csv_report(const Matrix& matrix);
std::string html_report(const Matrix& matrix);
std::string junit_report(const Matrix& matrix);
std::string markdown_report(const Matrix& matrix);
std::string runner_failures(const Matrix& matrix);
std::string runner_results(const Matrix& matrix);

/// Every report. With a null matrix the contents are empty, which is enough for `check_output`.
std::vector<OutputFile> matrix_files(const Matrix* matrix);
/// The same for `infolog shaders`.
std::vector<OutputFile> shader_files(const Run* run);

}  // namespace infolog
