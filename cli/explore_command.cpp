#include <random>
#include <set>

#include "cases/search/search.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "harness/base/text.hpp"
#include "reports/formats.hpp"

namespace infolog {

ExitStatus explore_command(const Options& options) {
  check_output(options.out, matrix_files(nullptr));
  const search::Budget budget{options.seconds, options.steps,
                              options.seed.value_or(std::random_device()() % 1'000'000)};
  search::Tally tally;
  Plan plan{.baseline = baseline_choice(options)};
  plan.procedure = [&](const TargetAccess& access) { search::explore(budget, access, tally); };
  Progress progress;
  tally.on_change = [&] {
    progress.show(format("Searching: {}, {}", count_of(tally.steps, "step"),
                         count_of(tally.findings, "finding")));
  };
  Run run = execute(options, std::move(plan)).run;

  std::set<std::string> ids;
  for (const Target& target : run.targets) {
    for (const Result& result : target.results) ids.insert(result.id);
  }
  for (const std::string& id : ids) run.cases.push_back(search::describe_result(id));
  // Sort by generator, with its findings before its `the_rest` row.
  std::ranges::stable_sort(run.cases, {}, [](const CaseInfo& it) {
    return std::pair(split(it.id, '.')[1], !contains(it.id, "@"));
  });
  describe_from_catalog(run);
  note_untested(options, false, run);
  publish_matrix(options, run);
  return conclude(run);
}

}  // namespace infolog
