#include "harness/results/outcome.hpp"

#include <set>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

bool is_from_one_machine(const Run& run) {
  std::set<std::string_view> machines;
  for (const Target& target : run.targets) machines.insert(target.machine);
  for (const Obstacle& obstacle : run.not_done) machines.insert(obstacle.machine);
  return machines.size() <= 1;
}

/// Samples affect the outcome only in `infolog shaders`, which runs no cases.
const std::vector<Result>& judged_results(const Run& run, const Target& target) {
  return run.cases.empty() ? target.samples : target.results;
}

/// How many cases of some targets were judged, and why the others were not.
struct Coverage {
  size_t judged = 0;
  size_t inconclusive = 0;
  std::map<std::string_view, size_t> reasons;

  void add(const Target& target) {
    for (const Result& result : target.results) {
      // A case that met a general fault counts as judged, because a plain case reports that fault.
      if (was_exercised(result.verdict) || !result.general_faults.empty()) {
        ++judged;
      } else {
        inconclusive += result.verdict == Verdict::inconclusive ? 1 : 0;
        ++reasons[result.reason];
      }
    }
  }

  [[nodiscard]] std::string_view usual_reason() const {
    const auto most =
        std::ranges::max_element(reasons, {}, [](const auto& it) { return it.second; });
    return most == reasons.end() ? "none ran" : most->first;
  }
};

}  // namespace

std::string_view RunOutcome::title() const {
  constexpr std::string_view kTitles[] = {"As expected", "Red", "Not done"};
  return kTitles[status];
}

std::string_view RunOutcome::symbol() const {
  constexpr std::string_view kSymbols[] = {"✓", "✗", "⚠"};
  return kSymbols[status];
}

RunOutcome outcome_of(const Run& run) {
  RunOutcome outcome;
  const bool names_machines = !is_from_one_machine(run);
  for (const auto& [machine, reason] : run.not_done) {
    outcome.reasons.push_back(names_machines ? format("on {}, {}", machine, reason) : reason);
  }
  if (run.incomplete) outcome.reasons.emplace_back("the run was interrupted");
  if (std::ranges::any_of(run.samples, [](const Sample& it) { return !it.objection.empty(); }))
    outcome.status = kUnexpected;
  for (const Target& target : run.targets) {
    const std::vector<Result>& results = judged_results(run, target);
    const bool is_red = std::ranges::any_of(results, &Result::unexpected);
    if (is_red) outcome.status = kUnexpected;
    // The cases left on an abandoned target are errors, but a driver that failed keeps the run red.
    if (target.abandoned && is_red) continue;
    const auto first = std::ranges::find(results, Verdict::error, &Result::verdict);
    if (first == results.end()) continue;
    outcome.reasons.push_back(
        format("{} could not be run on {}: {}",
               count_of(std::ranges::count(results, Verdict::error, &Result::verdict), "case"),
               target.id, first->reason));
  }
  if (!outcome.reasons.empty()) outcome.status = kNotDone;
  return outcome;
}

std::vector<std::string> untested(const Run& run, bool has_every_case) {
  std::vector<std::string> reasons;
  if (run.incomplete || run.targets.empty()) return reasons;
  Coverage all;
  for (const Target& target : run.targets) {
    all.add(target);
    Coverage own;
    own.add(target);
    if (has_every_case && !target.abandoned && own.judged <= own.inconclusive) {
      reasons.push_back(format("only {} of {} could be judged on {}: {}", own.judged,
                               count_of(target.results.size(), "case"), target.id,
                               own.usual_reason()));
    }
  }
  if (all.judged == 0 && reasons.empty())
    reasons.push_back(format("no selected case could be judged: {}", all.usual_reason()));
  return reasons;
}

}  // namespace infolog
