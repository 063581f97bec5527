#include "harness/supervisor/target_run.hpp"

#include <algorithm>

#include "harness/model/error.hpp"
#include "harness/model/text.hpp"
#include "harness/supervisor/interrupt.hpp"

namespace infolog {
namespace {

// A lost worker's batch is sent again, so batches are bounded to keep that linear.
constexpr size_t kBatchJobs = 1000;
constexpr size_t kBatchBytes = size_t{128} << 10;
constexpr size_t kFewJobs = 20;
constexpr size_t kOutputLimit = 8192;
constexpr Seconds kTaintedPatience{0.1};

size_t size_of(const Job& job) {
  size_t bytes = job.id.size();
  if (!job.sample) return bytes;
  for (const ShaderText& shader : job.sample->shaders) bytes += shader.source.size();
  return bytes;
}

}  // namespace

TargetRun::TargetRun(Device& device, std::string profile, const Selection& selection,
                     const std::filesystem::path& scratch)
    : device_(device), profile_(std::move(profile)), selection_(selection), scratch_(scratch) {}

void TargetRun::start_worker() {
  worker_ = std::make_unique<WorkerProcess>(device_.driver, scratch_);
  std::string reason;
  try {
    Response response = worker_->ask(
        {.action = Request::Action::open, .device = device_.index, .profile = profile_},
        selection_.start_limit());
    if (response.target) {
      if (!target) target = device_.describe(std::move(*response.target));
      return;
    }
    reason = response.refusal;
  } catch (const WorkerLost& lost) {
    reason = lost.what;
  }
  drop_worker();
  throw Refused{reason};
}

void TargetRun::drop_worker() {
  if (worker_ && !contains(output_, worker_->output())) {
    output_ = (output_ + worker_->output()).substr(0, kOutputLimit);
  }
  worker_.reset();
  tainted_ = false;
}

Result TargetRun::casualty(const Task& task, const WorkerLost& lost) const {
  const Journal& journal = worker_->journal();
  Result result{
      .id = task.job.id,
      .verdict = lost.verdict,
      .reason = lost.what,
      .calls = task.job.as_program ? std::string(journal.text()) : abridge_calls(journal.text())};
  if (task.undefined) {
    result.verdict = Verdict::note;
    const bool crashed = lost.verdict == Verdict::crash || caught_fault();
    if (caught_fault()) result.reason.clear();
    result.findings.push_back(
        {.rule = task.rule, .what = task.about, .observed = crashed ? "a crash" : "a hang"});
    return result;
  }
  const std::string rule = journal.rule_at_stake().empty() ? task.rule : journal.rule_at_stake();
  if (!rule.empty()) {
    result.broken.push_back(rule);
    result.findings.push_back(
        {.rule = rule, .what = "the call", .expected = "that it returns", .observed = lost.what});
  }
  return result;
}

bool TargetRun::expects_crash(const Task& task) const {
  return !task.job.sample &&
         baseline.standing_of({.id = task.job.id, .verdict = Verdict::crash}) == Standing::known;
}

bool TargetRun::caught_fault() const {
  return worker_->journal().rule_at_stake() == Journal::kFaultCaught;
}

Seconds TargetRun::patience_for(const Task& task, const std::string& function) const {
  // A caught fault may have left a lock held. Giving up too soon then costs only a new worker.
  if (tainted_ || caught_fault()) return kTaintedPatience;
  // A function that has hung once is not waited for as long again. A compiler may be slow on one
  // of the user's shaders and not on the next, so those always get the full time.
  const bool is_users = task.job.sample && !task.job.sample->portable;
  const size_t hangs = is_users ? 0 : hung_in_.count(function);
  if (hangs == 0) return selection_.timeout;
  return std::max(selection_.timeout / (hangs < 3 ? 10 : 100), Seconds(0.1));
}

void TargetRun::run_batch(Queue& queue, const Sink& sink) {
  Request request{.action = Request::Action::run};
  for (size_t bytes = 0;
       request.jobs.size() < std::min(queue.size(), kBatchJobs) && bytes < kBatchBytes;) {
    bytes += size_of(request.jobs.emplace_back(queue[request.jobs.size()]->job));
  }
  const auto patience = [&](const std::string& function) {
    return patience_for(*queue.front(), function);
  };
  const auto deliver = [&](Result result) {
    const Task& task = *queue.front();
    queue.pop_front();
    sink(task, std::move(result));
  };
  try {
    size_t waiting = request.jobs.size();
    worker_->send(std::move(request));
    for (; waiting > 0; --waiting) {
      if (waiting > kFewJobs) worker_->let_responses_gather();
      std::optional<Result> result = worker_->receive(selection_.timeout, patience).result;
      if (!result || result->id != queue.front()->job.id) {
        worker_->abandon(Verdict::crash, "wrote to the harness's channel");
      }
      // Only a clean worker can show that a known crash is gone.
      if (tainted_ && !queue.front()->undefined) return drop_worker();
      if (was_exercised(result->verdict)) ++exercised_;
      tainted_ |= queue.front()->undefined;
      deliver(std::move(*result));
    }
  } catch (const WorkerLost& lost) {
    const bool is_ordinary = !queue.front()->undefined && !tainted_;
    // What an earlier undefined call did to the worker is not this task's answer: it goes again.
    const bool is_expected = lost.verdict == Verdict::crash && expects_crash(*queue.front());
    if (!tainted_ || caught_fault() || is_expected) deliver(casualty(*queue.front(), lost));
    if (lost.verdict == Verdict::timeout && is_ordinary) {
      hung_in_.insert(worker_->journal().function());
      // Neighbours hang alike. Going on elsewhere tells one broken function from a dead driver.
      std::ranges::rotate(queue, queue.begin() + std::ssize(queue) * 3 / 8);
    }
    drop_worker();
  }
}

bool TargetRun::is_hopeless() const {
  return hung_in_.size() >= (exercised_ == 0 ? 5 : 20) && hung_in_.size() > 2 * exercised_;
}

void TargetRun::work_through(Queue queue, const Sink& sink) {
  std::string obstacle;
  while (!queue.empty() && obstacle.empty()) {
    if (is_hopeless()) {
      target->abandoned = true;
      obstacle = format("not run: the driver hung in {} cases of {}", hung_in_.size(),
                        hung_in_.size() + exercised_);
    } else if (worker_) {
      run_batch(queue, sink);
    } else {
      try {
        start_worker();
      } catch (const Refused& refused) {
        target->abandoned = true;
        obstacle = format("not run: the driver did not start again: {}", refused.reason);
      }
    }
  }
  for (const Task* task : queue) sink(*task, {.id = task->job.id, .reason = obstacle});
}

void TargetRun::tear_down() {
  try {
    if (worker_) worker_->close(tainted_ ? kTaintedPatience : selection_.start_limit());
  } catch (const WorkerLost& lost) {
    if (tainted_) {
      // The undefined calls may be to blame, so it counts only if a clean worker does it too.
      drop_worker();
      try {
        start_worker();
        return tear_down();
      } catch (const Refused& refused) {
        target->teardown = refused.reason;
      }
    } else {
      target->teardown = lost.what;
    }
  }
  drop_worker();
}

void TargetRun::rerun_failures(const std::vector<Task>& tasks,
                               std::vector<std::optional<Result>>& results) {
  // Each hang costs a deadline, and after a few there is little more to learn.
  int hangs_left = 3;
  Queue queue;
  for (size_t i = 0; i < tasks.size(); ++i) {
    const std::optional<Result>& result = results[i];
    if (!result || tasks[i].job.sample || !is_failure(result->verdict) || !result->unexpected()) {
      continue;
    }
    if (result->verdict != Verdict::timeout || hangs_left-- > 0) queue.push_back(&tasks[i]);
  }
  work_through(queue, [&](const Task& task, Result again) {
    std::optional<Result>& first = results[&task - tasks.data()];
    if (!first || again.verdict == Verdict::error) return;
    if (again.verdict == first->verdict && again.findings == first->findings) {
      again = {.id = again.id, .verdict = again.verdict, .broken = again.broken};
    }
    first->rerun.push_back(std::move(again));
  });
  drop_worker();
}

void TargetRun::run(const Plan& plan, const std::function<void()>& on_done) {
  if (profile_ == device_.first.profile) {
    target = device_.describe(device_.first);
    worker_ = std::move(device_.worker);
  }
  if (!worker_) start_worker();
  if (!plan.baseline.empty()) baseline = Baseline(plan.baseline, *target);

  std::vector<std::optional<Result>> results(plan.tasks.size());
  const Sink keep = [&](const Task& task, Result result) {
    if (!task.job.sample) result.standing = baseline.standing_of(result);
    results[&task - plan.tasks.data()] = std::move(result);
    on_done();
  };
  const auto hand_over = [&] {
    drop_worker();
    target->output = output_;
    for (size_t i = 0; i < results.size(); ++i) {
      if (std::optional<Result>& result = results[i]) {
        (plan.tasks[i].job.sample ? target->samples : target->results)
            .push_back(std::move(*result));
      }
    }
  };
  Queue ordinary;
  Queue undefined;
  Queue known_crashes;  // Last, so that nothing has to wait for a new worker after them.
  for (const Task& task : plan.tasks) {
    if (std::optional<Result> skipped =
            task.job.sample ? std::nullopt : baseline.skip(task.job.id)) {
      keep(task, std::move(*skipped));
    } else if (task.undefined) {
      undefined.push_back(&task);
    } else {
      (expects_crash(task) ? known_crashes : ordinary).push_back(&task);
    }
  }
  try {
    work_through(ordinary, keep);
    work_through(undefined, keep);
    work_through(known_crashes, keep);
    tear_down();
    if (plan.rerun && !target->abandoned) rerun_failures(plan.tasks, results);
  } catch (const Interrupted&) {
    hand_over();
    throw;
  }
  hand_over();
}

}  // namespace infolog
