#include "harness/cli/running.hpp"

#include <algorithm>
#include <ctime>
#include <random>
#include <set>

#include "fixtures/mistakes.hpp"
#include "harness/cli/console.hpp"
#include "harness/model/results_file.hpp"
#include "harness/model/text.hpp"
#include "harness/supervisor/interrupt.hpp"

namespace infolog {
namespace {

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::string now_in_utc() {
  timespec now{};
  std::timespec_get(&now, TIME_UTC);
  std::array<char, 32> seconds{};
  std::strftime(seconds.data(), seconds.size(), "%FT%T", std::gmtime(&now.tv_sec));
  return format("{}.{:03}Z", seconds.data(), now.tv_nsec / 1'000'000);
}

[[noreturn]] void explain_no_target(const Supervised& outcome) {
  if (outcome.run.incomplete) throw Interrupted();
  if (!outcome.missing.empty()) throw Error("{}", fmt::join(outcome.missing, "\ninfolog: "));
  std::string reasons;
  for (const auto& [name, reason] : outcome.run.unavailable) {
    reasons += format("\n  {}: {}", name, reason);
  }
  throw Error("no device could be started{}", reasons);
}

void describe_rules(Run& run) {
  std::set<std::string_view> wanted;
  for (const CaseInfo& info : run.cases) wanted.insert(info.rules.begin(), info.rules.end());
  for (const Target& target : run.targets) {
    for (const Result& result : target.results) {
      wanted.insert(result.broken.begin(), result.broken.end());
    }
  }
  using std::string;
  for (const auto& [id, strength, summary, scope, clauses] : all_rules()) {
    if (wanted.contains(id)) {
      run.rules.push_back({string(id), strength, string(summary), string(scope), string(clauses)});
    }
  }
}

void remark_on_baselines(Supervised& outcome) {
  std::vector<std::string> ids;
  for (const Case& any : all_cases()) ids.push_back(any.id);
  std::set<std::string> notices;
  for (size_t i = 0; i < outcome.baselines.size(); ++i) {
    const Baseline& baseline = outcome.baselines[i];
    const Target& target = outcome.run.targets[i];
    if (!baseline.absent_file().empty() &&
        std::ranges::any_of(target.results, &Result::unexpected)) {
      notices.insert(format("The baseline has no file for {}: {} does not exist.", target.id,
                            baseline.absent_file()));
    }
    for (const std::string& notice : baseline.unmatched(ids)) notices.insert(notice);
  }
  outcome.run.notices.insert(outcome.run.notices.end(), notices.begin(), notices.end());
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

Task task_for(const Case& selected) {
  const auto rule = std::ranges::find_if(selected.rules, [&](const Rule& it) {
    return selected.undefined || is_mandatory(it.strength);
  });
  return {.job = {.id = selected.id},
          .rule = rule == selected.rules.end() ? "" : std::string(rule->get().id),
          .about = selected.about,
          .undefined = selected.undefined};
}

Supervised execute(const Options& options, Plan plan) {
  const std::string date = now_in_utc();
  Progress progress;
  plan.on_progress = [&](size_t total) { progress.step(total); };
  if (!options.in_process) catch_interrupts();
  Supervised outcome = options.in_process ? run_in_process(options.selection, plan)
                                          : supervise(options.selection, plan);
  if (outcome.run.targets.empty()) explain_no_target(outcome);
  for (Target& target : outcome.run.targets) {
    target.machine = options.machine.empty() ? host_name() : options.machine;
    target.date = date;
    target.suite = INFOLOG_VERSION;
  }
  outcome.run.notices = outcome.missing;
  return outcome;
}

Supervised run_cases(const Options& options, const std::vector<const Case*>& cases,
                     bool with_mistakes) {
  if (!options.baseline.empty() && !std::filesystem::is_directory(options.baseline)) {
    throw Error("--baseline {}: no such folder; `infolog baseline` writes one", options.baseline);
  }
  Plan plan{.baseline = options.baseline};
  for (const Case* selected : cases) plan.tasks.push_back(task_for(*selected));
  if (options.shuffle) std::ranges::shuffle(plan.tasks, std::mt19937(*options.shuffle));
  std::vector<Sample> mistakes = with_mistakes ? common_mistakes() : std::vector<Sample>();
  for (const Sample& sample : mistakes) {
    plan.tasks.push_back({.job = {.id = sample.name, .sample = sample}});
  }

  Supervised outcome = execute(options, std::move(plan));
  outcome.run.samples = std::move(mistakes);
  for (const Case* selected : cases) outcome.run.cases.push_back(selected->info());
  describe_rules(outcome.run);
  remark_on_baselines(outcome);
  return outcome;
}

ExitStatus conclude(const Supervised& outcome, ExitStatus status) {
  for (const std::string& problem : outcome.missing) complain(problem);
  if (outcome.run.incomplete) {
    complain("interrupted; what was finished is written, marked as incomplete");
  }
  return outcome.missing.empty() && !outcome.run.incomplete ? status : kNotDone;
}

void keep_earlier_results(const std::filesystem::path& folder, std::vector<OutputFile>& files) {
  const OutputFile& results = files.back();
  const std::filesystem::path file = folder / results.name;
  if (!std::filesystem::exists(file)) return;
  std::string earlier = read_bytes(file, kResultsFileLimit);
  if (contains(std::string_view(earlier).substr(0, 100), "\"incomplete\":true")) return;
  files.insert(files.begin(),
               {file.stem().string() + ".previous.json", results.signature, std::move(earlier)});
}

}  // namespace infolog
