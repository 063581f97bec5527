// What the commands that use a driver have in common, and the GoogleTest program with them.
#pragma once

#include "cases/catalog.hpp"
#include "harness/cli/options.hpp"
#include "harness/supervisor/supervisor.hpp"

namespace infolog {

/// All cases if there is no pattern. A pattern that selects nothing is an Error.
std::vector<const Case*> select_cases(const std::vector<std::string>& globs);
Task task_for(const Case& selected);

/// Runs a plan with progress shown, and stamps each target with machine, date and suite version.
/// It is an Error if no target ran.
Supervised execute(const Options& options, Plan plan);

/// Runs cases, and adds to the run all that a report needs to know of them.
Supervised run_cases(const Options& options, const std::vector<const Case*>& cases,
                     bool with_mistakes);

/// The first selected device, in this very process, with nothing between it and a debugger.
Supervised run_in_process(const Selection& selection, const Plan& plan);

/// Says what was missing. That outweighs any other status.
ExitStatus conclude(const Supervised& outcome, ExitStatus status);

/// Before an interrupted run replaces the whole results of an earlier one, those are kept.
void keep_earlier_results(const std::filesystem::path& folder, std::vector<OutputFile>& files);

}  // namespace infolog
