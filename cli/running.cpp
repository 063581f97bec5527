#include "cli/running.hpp"

#include <algorithm>
#include <ctime>
#include <random>
#include <set>

#include "cases/advice.hpp"
#include "cases/attribution.hpp"
#include "cases/chapters.hpp"
#include "cli/console.hpp"
#include "cli/shaders/mistakes.hpp"
#include "harness/base/text.hpp"
#include "harness/results/earlier_results.hpp"
#include "harness/results/privacy.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "reports/formats.hpp"
#include "reports/terminal/terminal.hpp"

namespace infolog {
namespace {

std::string now_in_utc() {
  timespec now{};
  std::timespec_get(&now, TIME_UTC);
  std::array<char, 32> seconds{};
  std::strftime(seconds.data(), seconds.size(), "%FT%T", std::gmtime(&now.tv_sec));
  return format("{}.{:03}Z", seconds.data(), now.tv_nsec / 1'000'000);
}

std::string machine_name(const Options& options) {
  return options.machine.empty() ? anonymous_machine_name() : options.machine;
}

void remark_on_baselines(Supervised& done) {
  std::vector<std::string> ids;
  for (const Case& any : all_cases()) ids.push_back(any.id);
  std::set<std::string> notices;
  for (size_t i = 0; i < done.baselines.size(); ++i) {
    for (const std::string& notice : done.baselines[i].notices(done.run.targets[i], ids))
      notices.insert(without_home(notice));
  }
  done.run.notices.insert(done.run.notices.end(), notices.begin(), notices.end());
}

}  // namespace

std::vector<const Case*> select_cases(const std::vector<std::string>& globs) {
  std::vector<const Case*> selected;
  for (const Case& any : all_cases()) {
    if (globs.empty() || matches_any(globs, any.id)) selected.push_back(&any);
  }
  for (const std::string& glob : globs) {
    if (std::ranges::none_of(selected, [&](const Case* it) { return matches(glob, it->id); })) {
      throw Error("no case matches {}; `infolog list` shows them all", glob);
    }
  }
  return selected;
}

void describe_from_catalog(Run& run) {
  std::set<std::string> rules;
  std::set<std::string_view> families;
  for (const CaseInfo& info : run.cases) {
    rules.insert(info.rules.begin(), info.rules.end());
    families.insert(family_of(info.id));
  }
  for (const Target& target : run.targets) {
    rules.insert(target.exercised.begin(), target.exercised.end());
    for (const Result& result : target.results)
      rules.insert(result.broken.begin(), result.broken.end());
  }
  for (const Rule& rule : all_rules()) {
    if (!rules.contains(std::string(rule.id))) continue;
    RuleInfo info = info_of(rule);
    const auto stored = std::ranges::find(run.rules, rule.id, &RuleInfo::id);
    if (stored == run.rules.end()) {
      run.rules.push_back(std::move(info));
    } else if (stored->fault.empty()) {
      stored->fault = std::move(info.fault);
      stored->advice = std::move(info.advice);
    }
  }
  for (const FamilyInfo& stored : run.families) families.erase(stored.name);
  std::vector<FamilyInfo> more;
  for (const Chapter& chapter : all_chapters()) {
    for (const FamilyEntry& family : chapter.families) {
      if (families.contains(family.name))
        more.push_back(
            {std::string(family.name), std::string(family.title), std::string(chapter.title)});
    }
  }
  run.families.insert(run.families.end(), more.begin(), more.end());
}

Task task_for(const Case& selected) {
  return {.job = {.id = selected.id},
          .info = selected.info(),
          .undefined = selected.undefined,
          .includes = selected.includes};
}

void finish_run(const Options& options, Run& run) {
  if (run.targets.empty() && run.incomplete) throw Interrupted();
  if (run.targets.empty() && run.not_done.empty()) {
    std::string reason = "no device could be started";
    for (const Unavailable& device : run.unavailable)
      reason += format("; {}: {}", device.name, device.reason);
    run.not_done.push_back({.reason = reason});
  }
  const std::string machine = machine_name(options);
  const std::string date = now_in_utc();
  for (Target& target : run.targets) {
    target.machine = machine;
    target.date = date;
    target.suite = INFOLOG_VERSION;
    target.has_baseline = !options.baseline.empty();
  }
  for (Obstacle& obstacle : run.not_done) obstacle.machine = machine;
  hide_home(run);
}

Supervised execute(const Options& options, Plan plan) {
  Progress progress;
  plan.on_progress = [&](size_t total) { progress.step(total); };
  if (!options.in_process) catch_interrupts();
  Supervised done;
  try {
    done = options.in_process ? run_in_process(options.selection, plan)
                              : supervise(options.selection, plan);
  } catch (const Error& problem) {
    done.run.not_done = {{.reason = problem.what()}};
  }
  finish_run(options, done.run);
  return done;
}

BaselineChoice baseline_choice(const Options& options) {
  if (!options.baseline.empty() && !std::filesystem::exists(options.baseline)) {
    throw Error("--baseline {}: no such folder or file; `infolog baseline` writes one",
                options.baseline);
  }
  return {options.baseline, options.any_release};
}

void note_untested(const Options& options, bool has_every_case, Run& run) {
  for (std::string& reason : untested(run, has_every_case))
    run.not_done.push_back({machine_name(options), std::move(reason)});
}

void describe_cases(const std::vector<const Case*>& cases, Supervised& done) {
  for (const Case* selected : cases) done.run.cases.push_back(selected->info());
  describe_from_catalog(done.run);
  remark_on_baselines(done);
}

Supervised run_cases(const Options& options, const std::vector<const Case*>& cases) {
  const GeneralFaults attribution;
  Plan plan{.baseline = baseline_choice(options), .attribution = &attribution};
  for (const Case* selected : cases) plan.tasks.push_back(task_for(*selected));
  if (options.shuffle) std::ranges::shuffle(plan.tasks, std::mt19937(*options.shuffle));
  std::vector<Sample> mistakes = options.cases.empty() ? common_mistakes() : std::vector<Sample>();
  for (const Sample& sample : mistakes) {
    plan.tasks.push_back({.job = {.id = sample.name, .sample = sample}});
  }

  Supervised done = execute(options, std::move(plan));
  done.run.samples = std::move(mistakes);
  describe_cases(cases, done);
  note_untested(options, cases.size() == all_cases().size(), done.run);
  return done;
}

ExitStatus conclude(const Run& run) {
  const RunOutcome outcome = outcome_of(run);
  for (const std::string& reason : outcome.reasons) complain(reason);
  return outcome.status;
}

void publish(const std::filesystem::path& folder, const std::vector<OutputFile>& files,
             const Run& run, std::string_view text) {
  try {
    write_output(folder, files, [&] { keep_earlier_results(folder / files.back().name, run); });
  } catch (const std::exception&) {
    print(text);
    throw;
  }
  print(text);
  print(screen().field("Reports: ", (folder / files.front().name).string()));
}

void publish_matrix(const Options& options, const Run& run) {
  const Matrix matrix(run);
  publish(options.out, matrix_files(&matrix), run,
          terminal_matrix(matrix, screen(options.verbose)));
}

}  // namespace infolog
