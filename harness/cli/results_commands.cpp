// The commands that work on stored results, with no GL.
#include <algorithm>
#include <thread>

#include "harness/cli/commands.hpp"
#include "harness/cli/console.hpp"
#include "harness/model/baseline.hpp"
#include "harness/model/error.hpp"
#include "harness/model/merge.hpp"
#include "harness/model/results_file.hpp"
#include "harness/model/text.hpp"
#include "harness/supervisor/parallel.hpp"
#include "reports/formats.hpp"
#include "reports/terminal.hpp"

namespace infolog {
namespace {

constexpr size_t kMostCells = 5'000'000;

std::vector<Run> load_all(const std::vector<std::string>& files) {
  std::vector<Run> runs(files.size());
  in_parallel(files.size(), std::thread::hardware_concurrency(), [&](size_t i) {
    const std::filesystem::path given = files[i];
    runs[i] = load_results(is_directory(given) ? given / "results.json" : given);
    if (runs[i].targets.empty()) throw Error("{}: there is no target in it", files[i]);
  });
  return runs;
}

}  // namespace

ExitStatus report_command(const Options& options) {
  const Run run = merge(load_all(options.operands));
  if (run.targets.size() * run.cases.size() > kMostCells) {
    throw Error("{} by {} is more than the limit of {} cells",
                count_of(run.targets.size(), "target"), count_of(run.cases.size(), "case"),
                kMostCells);
  }
  const Matrix matrix(run);
  write_output(options.out, matrix_files(&matrix));
  print(terminal_matrix(matrix, wants_colour()));
  print(hanging("Reports: ", (std::filesystem::path(options.out) / "matrix.html").string()));
  // Each run has already answered for its own verdicts; the job here was to merge them.
  return kAsExpected;
}

ExitStatus diff_command(const Options& options) {
  const std::vector<Run> runs = load_all(options.operands);
  const Diff changes = diff(runs.at(0), runs.at(1));
  print(terminal_diff(changes));
  return changes.is_worse() ? kUnexpected : kAsExpected;
}

ExitStatus baseline_command(const Options& options) {
  const Run run = std::move(load_all(options.operands).front());
  if (run.incomplete) {
    complain(
        "the run was interrupted; entries for the cases that it did not reach stay as they are");
  }
  const size_t files = write_baselines(options.out, run).size();
  for (const Target& target : run.targets) {
    const auto failures = std::ranges::count_if(
        target.results, [](const Result& it) { return is_failure(it.verdict); });
    print(hanging("", format("{}: {}", target.id, count_of(failures, "failure"))));
  }
  print(hanging("", format("Wrote {} to {}.", count_of(files, "file"), options.out)));
  return kAsExpected;
}

}  // namespace infolog
