// The commands that run cases on drivers.
#include <algorithm>

#include "cases/attribution.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "harness/base/text.hpp"
#include "harness/results/privacy.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "reports/formats.hpp"
#include "reports/repro.hpp"
#include "reports/terminal.hpp"

namespace infolog {

ExitStatus devices_command(const Options& options) {
  const Run run = execute(options, {}).run;
  throw_if_interrupted();
  print(terminal_devices(run));
  return conclude(run);
}

ExitStatus run_command(const Options& options) {
  const std::vector<const Case*> cases = select_cases(options.cases);
  check_output(options.out, matrix_files(nullptr));
  const Run run = run_cases(options, cases, options.cases.empty()).run;
  const Matrix matrix(run);
  publish(options.out, matrix_files(&matrix), run, terminal_matrix(matrix, wants_colour()));
  return conclude(run);
}

ExitStatus repro_command(const Options& options) {
  const Case* found = find_case(lower(options.operands.front()));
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
  plan.tasks.front().job.wants_script = true;
  Supervised done = execute(options, std::move(plan));
  throw_if_interrupted();
  if (done.run.targets.empty()) return conclude(done.run);
  done.run.cases = {found->info()};
  describe_rules(done.run);

  // The first target on which the case does worst.
  const auto concern = [](const Target& it) {
    const Verdict verdict = it.results.front().verdict;
    return was_exercised(verdict) ? static_cast<int>(verdict) : -1;
  };
  const auto worst = std::ranges::max_element(done.run.targets, {}, concern);
  const size_t index = worst - done.run.targets.begin();
  const Result& result = worst->results.front();
  if (!was_exercised(result.verdict))
    throw Error("{} gives nothing to reproduce on {}: {}", result.id, worst->id, result.reason);
  if (result.script.empty())
    throw Error("{} gives {} on {}, but its calls alone do not do so again", result.id,
                name_of(result.verdict), worst->id);
  const Driver& driver = done.drivers[index];
  const Reproduction subject{*worst, result, done.run.cases.front(), done.run.rules, driver.access};
  print(options.report ? bug_report(subject) : reproducer(subject));
  complain(
      format("the program shows {} on {}, where the verdict is {}. To run it there:\n  cc repro.c "
             "-lEGL && {}",
             result.id, worst->id, name_of(result.verdict),
             command_without_home(command_on(driver, done.device_indices[index], "./a.out"))));
  return conclude(done.run) == kNotDone ? kNotDone : kAsExpected;
}

}  // namespace infolog
