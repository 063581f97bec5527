#include <algorithm>

#include "cases/attribution.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "harness/base/text.hpp"
#include "harness/results/privacy.hpp"
#include "harness/results/results_file.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "reports/repro.hpp"

namespace infolog {
namespace {

/// `started` has the subject's target if this machine has it.
void print_reproducer(const Options& options, Reproduction subject, const Supervised& started) {
  const std::vector<Target>& targets = started.run.targets;
  const size_t index = std::ranges::find(targets, subject.target.id, &Target::id) - targets.begin();
  const bool is_here = index < targets.size();
  if (subject.target.platform == "GLX") subject.access.window_system = WindowSystem::glx;
  if (is_here) subject.access = started.drivers[index].access;
  print(options.report ? bug_report(subject) : reproducer(subject));
  const std::string shown =
      format("the program shows {} on {}, where the verdict is {}", subject.result.id,
             subject.target.id, name_of(subject.result.verdict));
  if (!is_here)
    return complain(
        format("{}. For the command that runs it there, add: {}", shown, subject.target.options));
  complain(format("{}. To run it there:\n  {} && {}", shown, build_command(subject.access),
                  command_without_home(command_on(started.drivers[index],
                                                  started.device_indices[index], "./a.out"))));
}

/// A search's finding has no case to run again. Its script is in the results.
ExitStatus repro_of_finding(const Options& options, const std::string& id) {
  const Run run = load_results(options.results);
  const Supervised started = execute(options, {});
  const auto info = std::ranges::find(run.cases, id, &CaseInfo::id);
  if (info == run.cases.end())
    throw Error("{} has no finding {}; --results names another file", options.results, id);
  for (const bool wants_selected : {true, false}) {
    for (const Target& target : run.targets) {
      const auto result = std::ranges::find(target.results, id, &Result::id);
      if (result == target.results.end() || result->script.empty() ||
          (wants_selected && std::ranges::count(started.run.targets, target.id, &Target::id) == 0))
        continue;
      print_reproducer(options, {target, *result, *info, run.rules, {}}, started);
      return kAsExpected;
    }
  }
  throw Error(
      "{} has no script for {}: a search keeps one for each finding that is not in its baseline, "
      "and that repeats",
      options.results, id);
}

}  // namespace

ExitStatus reproduce_command(const Options& options) {
  const std::string id = lower(options.operands.front());
  if (id.starts_with(kSearchPrefix)) return repro_of_finding(options, id);
  const Case* found = find_case(id);
  if (find_rule(options.operands.front()) != nullptr) {
    throw Error(
        "{0} is a rule, and repro takes a case; a finding lists its cases, and so does `infolog "
        "explain {0}`",
        options.operands.front());
  }
  if (found == nullptr) {
    throw Error("there is no case {}; `infolog list` shows them all", options.operands.front());
  }
  const GeneralFaults attribution;
  Plan plan{.tasks = {task_for(*found)}, .attribution = &attribution, .shrinks_all = true};
  plan.tasks.front().job.recording = Recording::replayable;
  Supervised done = execute(options, std::move(plan));
  throw_if_interrupted();
  if (done.run.targets.empty()) return conclude(done.run);
  done.run.cases = {found->info()};
  describe_from_catalog(done.run);

  // The first target on which the case does worst.
  const auto concern = [](const Target& it) {
    const Verdict verdict = it.results.front().verdict;
    return was_exercised(verdict) ? static_cast<int>(verdict) : -1;
  };
  const auto worst = std::ranges::max_element(done.run.targets, {}, concern);

  const Result& result = worst->results.front();
  if (!was_exercised(result.verdict))
    throw Error("{} gives nothing to reproduce on {}: {}", result.id, worst->id, result.reason);
  if (result.script.empty())
    throw Error("{} gives {} on {}, but its calls alone do not do so again", result.id,
                name_of(result.verdict), worst->id);
  print_reproducer(options, {*worst, result, done.run.cases.front(), done.run.rules, {}}, done);
  return conclude(done.run) == kNotDone ? kNotDone : kAsExpected;
}

}  // namespace infolog
