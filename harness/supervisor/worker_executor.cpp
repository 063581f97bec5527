#include "harness/supervisor/worker_executor.hpp"

#include "harness/base/error.hpp"
#include "harness/base/text.hpp"
#include "harness/script/c_statements.hpp"

namespace infolog {
namespace {

// After a crash the rest of a batch is sent again, so large batches would take quadratic time.
constexpr size_t kBatchJobs = 1000;
constexpr size_t kBatchBytes = size_t{128} << 10;
constexpr size_t kFewJobs = 20;
constexpr size_t kOutputLimit = 8192;
// An undefined call may leave a lock held. Timing out too soon after one costs only a new worker.
constexpr Seconds kDeadlineAfterUndefined{0.1};

size_t size_of(const Job& job) {
  size_t bytes = job.id.size() + sizeof(int64_t) * job.trial.size();
  if (!job.sample) return bytes;
  for (const ShaderText& shader : job.sample->shaders) bytes += shader.source.size();
  return bytes;
}

}  // namespace

WorkerExecutor::WorkerExecutor(Device& device, std::string profile, const Selection& selection,
                               const std::filesystem::path& scratch)
    : device_(device),
      profile_(std::move(profile)),
      selection_(selection),
      scratch_(scratch),
      deadlines_(selection.timeout) {
  if (profile_ == device.first.profile && device.worker) worker_ = std::move(device.worker);
  target = device.describe(worker_ ? device.first : start_worker());
}

Target WorkerExecutor::start_worker() {
  Refused refused;
  try {
    worker_ = std::make_unique<WorkerProcess>(device_.driver, scratch_);
    Response response = worker_->ask(
        {.action = Request::Action::open, .device = device_.index, .profile = profile_},
        selection_.start_limit());
    if (response.target) return std::move(*response.target);
    // A refusal is a fault if the device no longer starts, or has granted this profile before.
    refused = {response.refusal, !response.initialised || profile_ == device_.first.profile};
  } catch (const WorkerLost& lost) {
    refused = {lost.what, true};
  } catch (const Error& problem) {
    refused = {problem.what(), true};
  }
  restart();
  throw refused;
}

void WorkerExecutor::restart() {
  if (worker_ && !contains(target.output, worker_->output())) {
    target.output = (target.output + worker_->output()).substr(0, kOutputLimit);
  }
  worker_.reset();
  after_undefined_ = false;
}

Result WorkerExecutor::result_of_lost(const Task& task, const WorkerLost& lost) const {
  // A driver cannot be blamed for what a full disk does to its cache.
  if (const std::optional<std::string> advice = low_space_message(scratch_))
    return {.id = task.job.id, .reason = *advice};
  const Journal& journal = worker_->journal();
  Result result{
      .id = task.job.id, .verdict = lost.verdict, .reason = lost.what, .script = journal.script()};
  result.calls = c_listing(result.script);
  if (task.undefined) {
    result.verdict = Verdict::note;
    const bool crashed = lost.verdict == Verdict::crash || journal.fault_caught();
    if (journal.fault_caught()) result.reason.clear();
    result.findings.push_back({.rule = task.info.rules.front(),
                               .what = task.info.about,
                               .observed = crashed ? "a crash" : "a hang"});
  } else if (const std::string rule = journal.rule_in_question(); !rule.empty()) {
    result.broken.push_back(rule);
    result.findings.push_back({.rule = rule,
                               .what = "the call",
                               .expected = "that it returns",
                               .observed = lost.what,
                               .getter = journal.getter(),
                               .cause = journal.cause()});
  }
  return result;
}

Seconds WorkerExecutor::deadline_for(const Task& task, const std::string& function) const {
  if (after_undefined_ || worker_->journal().fault_caught()) return kDeadlineAfterUndefined;
  // A compiler may be slow on one of the user's shaders and not on the next.
  const bool is_user_shader = task.job.sample && !task.job.sample->portable;
  return is_user_shader ? deadlines_.timeout() : deadlines_.for_call_of(function);
}

void WorkerExecutor::run_batch(Queue& queue, const Sink& sink) {
  Request request{.action = Request::Action::run};
  for (size_t bytes = 0;
       request.jobs.size() < std::min(queue.size(), kBatchJobs) && bytes < kBatchBytes;) {
    bytes += size_of(request.jobs.emplace_back(queue[request.jobs.size()]->job));
  }
  const auto deadline = [&](const std::string& function) {
    return deadline_for(*queue.front(), function);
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
      Response response = worker_->receive(deadline);
      target.add_exercised(response.exercised);
      std::optional<Result>& result = response.result;
      if (!result || result->id != queue.front()->job.id)
        worker_->abandon(Verdict::crash, "wrote to the harness's channel");
      // After undefined calls, only another undefined task's answer counts.
      if (after_undefined_ && !queue.front()->undefined) return restart();
      if (was_exercised(result->verdict)) ++exercised_;
      deadlines_.record_return(worker_->slowest_call());
      after_undefined_ |= queue.front()->undefined;
      deliver(std::move(*result));
    }
  } catch (const WorkerLost& lost) {
    const Task& task = *queue.front();
    // If an earlier undefined call may have killed the worker, the task stays queued for a retry.
    const bool is_expected = lost.verdict == Verdict::crash && !task.job.sample && expects_crash &&
                             expects_crash(task.job.id);
    if (!after_undefined_ || worker_->journal().fault_caught() || is_expected)
      deliver(result_of_lost(task, lost));
    if (lost.verdict == Verdict::timeout && !task.undefined && !after_undefined_) {
      deadlines_.record_hang(worker_->journal().function());
      // Neighbouring cases tend to hang alike. Jumping ahead shows whether one function hangs or
      // all do.
      std::ranges::rotate(queue, queue.begin() + std::ssize(queue) * 3 / 8);
    }
    restart();
  }
}

bool WorkerExecutor::hangs_too_often() const {
  const size_t hangs = deadlines_.hangs();
  return hangs >= (exercised_ == 0 ? 5 : 20) && hangs > 2 * exercised_;
}

void WorkerExecutor::run(Queue queue, const Sink& sink) {
  std::string obstacle;
  while (!queue.empty() && obstacle.empty()) {
    if (hangs_too_often()) {
      obstacle = format("not run: the driver hung in {} cases of {}", deadlines_.hangs(),
                        deadlines_.hangs() + exercised_);
    } else if (worker_) {
      run_batch(queue, sink);
    } else {
      try {
        start_worker();
      } catch (const Refused& refused) {
        obstacle = format("not run: the driver did not start again: {}", refused.reason);
      }
    }
  }
  target.abandoned |= !obstacle.empty();
  for (const Task* task : queue) sink(*task, {.id = task->job.id, .reason = obstacle});
}

bool WorkerExecutor::shut_down() {
  try {
    if (worker_)
      worker_->close(after_undefined_ ? kDeadlineAfterUndefined : selection_.start_limit());
  } catch (const WorkerLost& lost) {
    if (after_undefined_) {
      // The undefined calls may be to blame, so it counts only if a clean worker does it too.
      restart();
      try {
        start_worker();
        return shut_down();
      } catch (const Refused& refused) {
        target.teardown = refused.reason;
      }
    } else {
      target.teardown = lost.what;
    }
  }
  restart();
  deadlines_.forget_hangs();  // A second try gets the full time.
  return !target.abandoned;
}

}  // namespace infolog
