#include "cli/live_run.hpp"

#include "harness/results/privacy.hpp"
#include "harness/supervisor/interrupt.hpp"

namespace infolog {
namespace {

auto concern_of(const Result& result) {
  return std::pair(result.unexpected() || result.verdict == Verdict::error, result.verdict);
}

}  // namespace

void LiveRun::start() {
  catch_interrupts();
  Run started;
  try {
    supervisor_.emplace(options_.selection, baseline_);
    supervisor_->run({.keeps_worker = true});
    started = supervisor_->take_results().run;
  } catch (const Error& problem) {
    supervisor_.reset();
    started.not_done = {{.reason = problem.what()}};
  }
  finish_run(options_, started);
  not_done_ = std::move(started.not_done);
}

Run LiveRun::run_case(const Case& selected) {
  if (!has_started()) start();
  std::map<std::string, Result>& worst = results_[&selected];
  Run run{.not_done = not_done_};
  if (!supervisor_) return run;
  supervisor_->run(
      {.tasks = {task_for(selected)}, .attribution = &attribution_, .keeps_worker = true});
  throw_if_interrupted();
  for (const Target* target : supervisor_->targets()) {
    const Result& result = target->results.back();
    Result& kept = worst.try_emplace(target->id, result).first->second;
    if (concern_of(result) > concern_of(kept)) kept = result;
    run.targets.push_back({.id = target->id,
                           .options = target->options,
                           .variables = target->variables,
                           .results = {result}});
  }
  hide_home(run);
  return run;
}

Run LiveRun::finish() {
  Supervised done;
  if (supervisor_) {
    supervisor_->run({});
    done = supervisor_->take_results();
  }
  done.run.not_done = not_done_;
  for (Target& target : done.run.targets) target.results.clear();
  std::vector<const Case*> cases;
  for (auto& [selected, by_target] : results_) {
    cases.push_back(selected);
    for (Target& target : done.run.targets)
      target.results.push_back(std::move(by_target.at(target.id)));
  }
  finish_run(options_, done.run);
  describe_cases(cases, done);
  return std::move(done.run);
}

}  // namespace infolog
