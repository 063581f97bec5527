// The commands that run cases on drivers.
#include <algorithm>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "harness/base/text.hpp"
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
  Plan plan{.tasks = {task_for(*found)}};
  plan.tasks.front().job.as_program = true;
  const Supervised outcome = execute(options, std::move(plan));
  throw_if_interrupted();

  if (outcome.run.targets.empty()) return conclude(outcome.run);

  // The first target on which the case does worst.
  const auto concern = [](const Target& it) {
    const Verdict verdict = it.results.front().verdict;
    return was_exercised(verdict) ? static_cast<int>(verdict) : -1;
  };
  const auto worst = std::ranges::max_element(outcome.run.targets, {}, concern);
  const Result& result = worst->results.front();
  if (!was_exercised(result.verdict)) {
    throw Error("{} gives nothing to reproduce on {}: {}", result.id, worst->id, result.reason);
  }
  const Driver& driver = outcome.drivers[worst - outcome.run.targets.begin()];
  print(reproducer(*worst, result, found->info(),
                   {driver.access.library, driver.vendor_library, driver.environment}));
  complain(format("the program shows {} on {}, where the verdict is {}", result.id, worst->id,
                  name_of(result.verdict)));
  return conclude(outcome.run) == kNotDone ? kNotDone : kAsExpected;
}

}  // namespace infolog
