#include "harness/supervisor/target_run.hpp"

#include <set>

#include "harness/supervisor/interrupt.hpp"
#include "harness/supervisor/shrinking.hpp"

namespace infolog {
namespace {

class TargetRun {
 public:
  TargetRun(const Plan& plan, const Baseline& baseline, Executor& executor)
      : plan_(plan),
        baseline_(baseline),
        executor_(executor),
        tasks_(plan.tasks),
        results_(tasks_.size()) {
    for (Task& task : tasks_) {
      std::ranges::copy_if(
          task.includes, std::back_inserter(task.job.left_out),
          [&](const std::string& id) { return baseline.skip(id) || baseline.expects_crash(id); });
    }
  }

  void run_tasks(const std::function<void()>& on_done) {
    const Executor::Sink keep = [&](const Task& task, Result result) {
      result_of(task) = std::move(result);
      on_done();
    };
    Executor::Queue ordinary;
    Executor::Queue undefined;
    Executor::Queue
        known_crashes;  // Last, so that nothing has to wait for a new worker after them.
    for (const Task& task : tasks_) {
      if (task.job.sample) {
        ordinary.push_back(&task);
      } else if (std::optional<Result> skipped = baseline_.skip(task.job.id)) {
        keep(task, std::move(*skipped));
      } else if (task.undefined) {
        undefined.push_back(&task);
      } else {
        (baseline_.expects_crash(task.job.id) ? known_crashes : ordinary).push_back(&task);
      }
    }
    for (const Executor::Queue& queue : {ordinary, undefined, known_crashes})
      executor_.run(queue, keep);
  }

  /// Runs each case that was lost again, without the included cases that are lost by themselves.
  void retry_without_crashes() {
    std::vector<Task*> lost;
    std::set<std::string> included;
    for (Task& task : tasks_) {
      if (task.includes.empty() || !crashed_or_hung(result_of(task).value().verdict)) continue;
      lost.push_back(&task);
      for (const std::string& id : task.includes) {
        if (std::ranges::count(task.job.left_out, id) == 0) included.insert(id);
      }
    }
    const ResultsById alone = results_for(std::move(included));
    Executor::Queue queue;
    for (Task* task : lost) {
      const size_t before = task->job.left_out.size();
      std::ranges::copy_if(task->includes, std::back_inserter(task->job.left_out),
                           [&](const std::string& id) {
                             return alone.contains(id) && crashed_or_hung(alone.at(id).verdict);
                           });
      if (task->job.left_out.size() > before) queue.push_back(task);
    }
    executor_.run(queue,
                  [&](const Task& task, Result result) { result_of(task) = std::move(result); });
  }

  /// Collects the results of the plain cases that attribution needs.
  void gather_controls() {
    if (plan_.attribution == nullptr) return;
    std::set<std::string> wanted;
    for_each_case([&](const Task&, const Result& result) {
      for (std::string& id : plan_.attribution->controls_for(result)) wanted.insert(std::move(id));
    });
    controls_ = results_for(std::move(wanted));
  }

  void judge() {
    for_each_case([&](const Task& task, Result& result) {
      result = settled(std::move(result));
      result.standing = baseline_.standing_of(result, task.info.rules);
    });
  }

  /// Runs each unexpected failure again, which also gives its script.
  void rerun_failures() {
    if (plan_.attribution == nullptr || plan_.shrinks_all) return;
    // Each rerun of a hang takes a full timeout, so only the first few are rerun.
    int hangs_left = plan_.keeps_worker ? 0 : 3;
    std::deque<Task> tasks;
    std::map<const Task*, Result*> firsts;
    Executor::Queue queue;
    for_each_case([&](const Task& task, Result& result) {
      if (!is_failure(result.verdict) || !result.unexpected()) return;
      if (result.verdict == Verdict::timeout && hangs_left-- <= 0) return;
      tasks.emplace_back(task).job.recording = Recording::replayable;
      queue.push_back(&tasks.back());
      firsts[&tasks.back()] = &result;
    });
    if (!queue.empty()) executor_.restart();
    executor_.run(queue, [&](const Task& task, Result again) {
      Result& first = *firsts.at(&task);
      if (again.verdict == Verdict::error) return;
      again = settled(std::move(again));
      if (again.verdict == first.verdict && again.broken == first.broken) {
        first.script = std::move(again.script);
        if (first.calls.empty()) first.calls = again.calls;
        if (again.findings == first.findings)
          again = {.id = again.id, .verdict = again.verdict, .broken = again.broken};
      }
      again.script.clear();
      first.rerun.push_back(std::move(again));
    });
  }

  /// Shrinks one example of each finding that has a script, and discards the other scripts.
  void shrink_findings() {
    std::set<std::string> shown;
    std::vector<Example> examples;
    for_each_case([&](const Task&, Result& result) {
      if (result.script.empty() || result.verdict < Verdict::warn) return;
      const auto is_new = [&](const Finding& it) {
        return result.breaks(it.rule) && shown.insert(it.rule).second;
      };
      const auto finding = std::ranges::find_if(result.findings, is_new);
      const bool is_example = finding != result.findings.end() ||
                              (result.broken.empty() && shown.insert(result.reason).second);
      // Hangs are normally not shrunk, because each replay would wait for the timeout.
      if (is_example && (plan_.shrinks_all || result.verdict != Verdict::timeout)) {
        examples.push_back(
            {&result, finding != result.findings.end() && result.verdict <= Verdict::fail
                          ? finding->rule
                          : ""});
      } else {
        result.script.clear();
      }
    });
    if (!examples.empty())
      shrink_examples(examples, executor_, Seconds(plan_.shrinks_all ? 20 : 1));
  }

  void store_in(Target& target) {
    for (const Task& task : tasks_) {
      if (std::optional<Result>& result = result_of(task)) {
        (task.job.sample ? target.samples : target.results).push_back(std::move(*result));
      }
    }
  }

 private:
  /// Runs those of the cases that were not selected.
  ResultsById results_for(std::set<std::string> ids) {
    ResultsById results;
    for_each_case([&](const Task&, const Result& result) {
      if (ids.erase(result.id) > 0) results[result.id] = result;
    });
    std::deque<Task> more;
    Executor::Queue queue;
    for (const std::string& id : ids) {
      if (!baseline_.skip(id)) queue.push_back(&more.emplace_back(Task{.job = {.id = id}}));
    }
    executor_.run(
        queue, [&](const Task& task, Result result) { results[task.job.id] = std::move(result); });
    return results;
  }

  std::optional<Result>& result_of(const Task& task) { return results_[&task - tasks_.data()]; }

  void for_each_case(const std::function<void(const Task&, Result&)>& visit) {
    for (const Task& task : tasks_) {
      if (std::optional<Result>& result = result_of(task); result && !task.job.sample)
        visit(task, *result);
    }
  }

  [[nodiscard]] Result settled(Result result) const {
    if (plan_.attribution == nullptr) return result;
    return plan_.attribution->settle(std::move(result), controls_);
  }

  const Plan& plan_;
  const Baseline& baseline_;
  Executor& executor_;
  std::vector<Task> tasks_;
  std::vector<std::optional<Result>> results_;
  ResultsById controls_;
};

}  // namespace

void run_target(const Plan& plan, const Baseline& baseline, Executor& executor, Target& target,
                const std::function<void()>& on_done) {
  TargetRun run(plan, baseline, executor);
  bool is_judged = false;
  try {
    run.run_tasks(on_done);
    run.retry_without_crashes();
    run.gather_controls();
    run.judge();
    is_judged = true;
    if (plan.keeps_worker || executor.shut_down()) {
      run.rerun_failures();
      run.shrink_findings();
    }
  } catch (const Interrupted&) {
    if (!is_judged) run.judge();
    run.store_in(target);
    throw;
  }
  run.store_in(target);
}

}  // namespace infolog
