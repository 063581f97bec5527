// The commands that work on stored results, with no GL.
#include <algorithm>
#include <thread>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "harness/base/error.hpp"
#include "harness/base/parallel.hpp"
#include "harness/base/text.hpp"
#include "harness/baselines/baseline_writer.hpp"
#include "harness/results/merge.hpp"
#include "harness/results/results_file.hpp"
#include "reports/formats.hpp"
#include "reports/terminal/terminal.hpp"

namespace infolog {
namespace {

constexpr size_t kMostCells = 5'000'000;

std::vector<Run> load_all(const std::vector<std::string>& files) {
  std::vector<Run> runs(files.size());
  in_parallel(files.size(), std::thread::hardware_concurrency(), [&](size_t i) {
    runs[i] = load_results(files[i]);
    if (runs[i].targets.empty() && runs[i].not_done.empty())
      throw Error("{}: there is no target in it", files[i]);
  });
  return runs;
}

}  // namespace

ExitStatus report_command(const Options& options) {
  Run run = merge(load_all(options.operands));
  if (run.targets.size() * run.cases.size() > kMostCells) {
    throw Error("{} by {} is more than the limit of {} cells",
                count_of(run.targets.size(), "target"), count_of(run.cases.size(), "case"),
                kMostCells);
  }
  describe_from_catalog(run);
  publish_matrix(options, run);
  // Merging succeeded; each run's own exit status reported its failures.
  return kAsExpected;
}

ExitStatus diff_command(const Options& options) {
  const std::vector<Run> runs = load_all(options.operands);
  const Diff changes = diff(runs.at(0), runs.at(1));
  print(terminal_diff(changes, screen()));
  return changes.is_worse() ? kUnexpected : kAsExpected;
}

ExitStatus baseline_command(const Options& options) {
  const Run run = std::move(load_all(options.operands).front());
  for (const std::string& reason : outcome_of(run).reasons) {
    complain(format("that run was not done: {}. Entries for what it did not judge stay as they are",
                    reason));
  }
  if (run.targets.empty()) return kNotDone;
  const size_t files =
      write_baselines(options.out, run, options.flakes ? Flakes::record : Flakes::leave_out).size();
  for (const Target& target : run.targets) {
    const auto count = [&](const auto& is_one) {
      return static_cast<size_t>(std::ranges::count_if(target.results, is_one));
    };
    const size_t recorded = options.flakes ? count(is_recordable_flake) : 0;
    const size_t left_out = count(&Result::flaky) - recorded;
    std::string line = format("{}: {}", target.id, count_of(count(is_steady_failure), "failure"));
    if (recorded > 0) line += ", " + count_of(recorded, "flake");
    if (left_out > 0) {
      line +=
          format("; left out {} that did not repeat ({})", left_out,
                 options.flakes ? "no flake excuses a crash or a hang" : "--flakes excuses them");
    }
    print(screen().paragraph(line));
  }
  print(screen().paragraph(format("Wrote {} to {}.", count_of(files, "file"), options.out)));
  return kAsExpected;
}

}  // namespace infolog
