// Code shared by the commands that use a driver, and by the GoogleTest program.
#pragma once

#include "cases/catalog.hpp"
#include "cli/options.hpp"
#include "harness/supervisor/supervisor.hpp"

namespace infolog {

/// All cases if there is no pattern. A pattern that selects nothing is an Error.
std::vector<const Case*> select_cases(const std::vector<std::string>& globs);
/// Adds what the run lacks of the titles, clauses and advice for its families and rules.
void describe_from_catalog(Run& run);
Task task_for(const Case& selected);

/// Stamps each target with machine, date and suite version, and hides what is private. A run
/// without a target gets a reason for not being done.
void finish_run(const Options& options, Run& run);
/// Runs a plan with progress shown, and finishes the run.
Supervised execute(const Options& options, Plan plan);

BaselineChoice baseline_choice(const Options& options);
/// Adds to the run's reasons for not being done, if it tested too little.
void note_untested(const Options& options, bool has_every_case, Run& run);

/// Adds to the run all that a report needs to know of the cases.
void describe_cases(const std::vector<const Case*>& cases, Supervised& done);
/// Runs cases and describes them. Without --case, it also collects the logs of the built-in
/// mistakes.
Supervised run_cases(const Options& options, const std::vector<const Case*>& cases);

/// Runs the plan on the first selected target in this process, where a debugger can see the driver.
Supervised run_in_process(const Selection& selection, const Plan& plan);

/// Says on standard error why the run was not done, if it was not, and returns its status.
ExitStatus conclude(const Run& run);

/// Writes the files and prints `text`; if either fails, the other is still done. The first file
/// must be the HTML page, and the last the JSON results.
void publish(const std::filesystem::path& folder, const std::vector<OutputFile>& files,
             const Run& run, std::string_view text);
/// Publishes every report of the matrix.
void publish_matrix(const Options& options, const Run& run);

}  // namespace infolog
