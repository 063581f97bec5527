// results.csv and failures.csv, as deqp-runner writes them. docs/ci.md says where they differ.
#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "reports/formats.hpp"

namespace infolog {
namespace {

std::string_view status_for(const Result& result) {
  constexpr std::string_view kStatuses[] = {"Skip",    "Pass", "Pass",    "Skip", "Warn",
                                            "Missing", "Fail", "Timeout", "Crash"};
  if (result.standing == Standing::unexpected_pass) return "UnexpectedImprovement(Pass)";
  if (result.standing == Standing::known_flake) return "KnownFlake";
  if (result.standing == Standing::known && is_failure(result.verdict)) return "ExpectedFail";
  return kStatuses[static_cast<size_t>(result.verdict)];
}

/// Every result under its name, sorted.
std::vector<std::pair<std::string, const Result*>> named_results(const Matrix& matrix) {
  std::vector<std::pair<std::string, const Result*>> results;
  for (const Target& target : matrix.run.targets) {
    const std::string& prefix = matrix.devices.columns.size() == 1 ? target.profile : target.id;
    for (const Result& result : target.results)
      results.emplace_back(csv_field(prefix + '/' + result.id), &result);
  }
  std::ranges::sort(results);
  return results;
}

}  // namespace

std::string runner_results(const Matrix& matrix) {
  std::string out;
  for (const auto& [name, result] : named_results(matrix))
    out += format("{},{},{:.6f}\n", name, status_for(*result),
                  static_cast<double>(result->microseconds) / 1e6);
  return out;
}

std::string runner_failures(const Matrix& matrix) {
  std::string out;
  for (const auto& [name, result] : named_results(matrix)) {
    if (result->unexpected() || result->verdict == Verdict::error)
      out += format("{},{}\n", name, status_for(*result));
  }
  return out;
}

}  // namespace infolog
