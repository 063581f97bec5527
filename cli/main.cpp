#include <csignal>

#include "cli/console.hpp"
#include "cli/jobs.hpp"
#include "cli/options.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "harness/worker/serve.hpp"

int main(int argc, char** argv) {
  try {
    infolog::serve_if_worker(argc, argv, infolog::run_job);
    infolog::open_standard_descriptors();
    // A closed pipe or a file-size limit is then an error to handle, not the end of the run.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // If SIGCHLD were inherited as ignored, workers would be reaped with no exit status.
    std::signal(SIGCHLD, SIG_DFL);
    const infolog::Options options = infolog::parse_options({argv + 1, argv + argc});
    return options.command == nullptr ? infolog::kAsExpected : options.command(options);
  } catch (const infolog::Interrupted&) {
    infolog::complain("interrupted before any case had run; nothing was written");
  } catch (const std::exception& problem) {
    infolog::complain(problem.what());
  }
  return infolog::kNotDone;
}
