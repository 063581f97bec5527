#include "reports/remarks.hpp"

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

void remark_on_search(const Target& target, std::vector<std::string>& remarks) {
  std::vector<std::string> counts;
  uint64_t steps = 0;
  for (const Searched& searched : target.searched) {
    counts.push_back(count_of(searched.trials, searched.generator));
    steps += searched.steps;
    std::map<std::string_view, std::vector<std::string_view>> by_reason;
    for (const auto& [kinds, reason] : searched.left_out) by_reason[reason].push_back(kinds);
    for (const auto& [reason, patterns] : by_reason)
      remarks.push_back(
          format("Left out of {}s: {}; {}", searched.generator, join(patterns, ", "), reason));
  }
  remarks.push_back(format("Searched with seed {}: {} in {}", target.searched.front().seed,
                           count_of(steps, "step"), join(counts, ", ")));
}

std::vector<std::string> remarks_on(const Target& target, Detail detail) {
  std::vector<std::string> remarks;
  if (!target.teardown.empty())
    remarks.push_back("After its last case, the driver failed to shut down: " + target.teardown);
  if (!target.searched.empty()) remark_on_search(target, remarks);
  std::map<std::string, size_t> errors;
  for (const Result& result : target.results) {
    if (result.verdict == Verdict::error) ++errors[result.reason];
    if (result.flaky()) {
      remarks.push_back(format("Flaky: {} gave {}, then {} in a fresh worker", result.id,
                               name_of(result.verdict), name_of(result.rerun.front().verdict)));
    }
    if (detail == Detail::brief) continue;
    for (const auto& [rule, shown_by] : result.general_faults) {
      remarks.push_back(
          format("Other cases met the fault that {} shows ({}), and are judged without it",
                 shown_by, rule));
    }
  }
  for (const auto& [reason, count] : errors)
    remarks.push_back(format("Error in {}: {}", count_of(count, "case"), reason));
  return remarks;
}

}  // namespace

std::vector<std::string> remarks_on(const Run& run, Detail detail) {
  std::vector<std::string> remarks;
  for (const std::string& reason : outcome_of(run).reasons)
    remarks.push_back("Not done: " + reason);
  remarks.insert(remarks.end(), run.notices.begin(), run.notices.end());
  std::map<std::string, std::vector<size_t>> shared;
  for (size_t i = 0; i < run.targets.size(); ++i) {
    for (const std::string& remark : remarks_on(run.targets[i], detail)) {
      std::vector<size_t>& targets = shared[remark];
      if (targets.empty() || targets.back() != i) targets.push_back(i);
    }
  }
  const Devices devices(run);
  for (const auto& [remark, targets] : shared)
    remarks.push_back(format("{} ({}).", remark, join(devices.names(targets), ", ")));
  for (const auto& [name, reason] : run.unavailable)
    remarks.push_back(format("Unavailable: {}: {}", name, reason));
  return remarks;
}

}  // namespace infolog
