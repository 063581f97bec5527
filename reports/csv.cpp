#include "harness/base/escape.hpp"
#include "reports/formats.hpp"

namespace infolog {

std::string csv_report(const Matrix& matrix) {
  std::string out = "case";
  for (const Target& target : matrix.run.targets) out += ',' + csv_field(target.id);
  out += '\n';
  for (size_t row = 0; row < matrix.run.cases.size(); ++row) {
    out += csv_field(matrix.run.cases[row].id);
    for (size_t target = 0; target < matrix.run.targets.size(); ++target) {
      const Result* result = matrix.at(row, target);
      out += ',';
      out += result == nullptr ? "not run" : status_of(*result);
    }
    out += '\n';
  }
  return out;
}

}  // namespace infolog
