// The commands that run cases on drivers.
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "reports/formats.hpp"
#include "reports/terminal/terminal.hpp"

namespace infolog {

ExitStatus devices_command(const Options& options) {
  const Run run = execute(options, {}).run;
  throw_if_interrupted();
  print(terminal_devices(run, screen()));
  return conclude(run);
}

ExitStatus run_command(const Options& options) {
  const std::vector<const Case*> cases = select_cases(options.cases);
  check_output(options.out, matrix_files(nullptr));
  const Run run = run_cases(options, cases).run;
  publish_matrix(options, run);
  return conclude(run);
}

}  // namespace infolog
