// What the supervisor is asked to do on each target.
#pragma once

#include <functional>
#include <memory>

#include "harness/baselines/baseline.hpp"
#include "harness/protocol/messages.hpp"

namespace infolog {

struct Task {
  Job job;
  CaseInfo info;  ///< Empty for a sample.
  /// The task provokes undefined behaviour, so a crash is recorded as a note under its first rule.
  bool undefined = false;
  /// Cases whose steps it takes too. It does without those that crash, hang or are to be skipped.
  std::vector<std::string> includes;
};

using ResultsById = std::map<std::string, Result, std::less<>>;

/// Tells a general fault from one that a case's own setting caused.
class Attribution {
 public:
  virtual ~Attribution() = default;
  /// The cases whose results `settle` needs, whether or not they were selected.
  [[nodiscard]] virtual std::vector<std::string> controls_for(const Result& result) const = 0;
  /// The result with its final verdict.
  [[nodiscard]] virtual Result settle(Result result, const ResultsById& controls) const = 0;
};

class Executor;

/// What `Plan::procedure` is given for each target.
struct TargetAccess {
  Target& target;
  const Baseline& baseline;
  Executor& executor;
  /// Starts a further executor, up to `workers` in all. Returns null if the driver does not start.
  std::function<std::unique_ptr<Executor>()> another_executor;
  size_t workers;
  double share_of_time;  ///< Less than 1 where targets have to take turns.
};

struct Plan {
  std::vector<Task> tasks;
  /// Takes the place of the tasks, if it is given.
  std::function<void(const TargetAccess&)> procedure;
  BaselineChoice baseline;
  /// If null, results keep the verdicts that the worker gave them, and failures are not rerun.
  const Attribution* attribution = nullptr;
  /// Shrinks known findings and hangs too, with a longer time limit. Tasks must be replayable.
  bool shrinks_all = false;
  /// More plans will follow, so a worker is given up only to rerun a failure, and no hang is rerun.
  bool keeps_worker = false;
  /// Called from any thread when a task finishes, with the total number of tasks on all targets.
  std::function<void(size_t)> on_progress;
};

}  // namespace infolog
