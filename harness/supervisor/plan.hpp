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
  /// It provokes undefined behaviour, so a crash is the answer to its first rule's question.
  bool undefined = false;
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

/// What a procedure of the caller's own gets to work with on one target.
struct TargetAccess {
  Target& target;
  const Baseline& baseline;
  Executor& executor;
  /// For as many workers as the target may have at once. Null if the driver does not start again.
  std::function<std::unique_ptr<Executor>()> another_executor;
  size_t workers;
  double share_of_time;  ///< Less than 1 where targets have to take turns.
};

struct Plan {
  std::vector<Task> tasks;
  /// Takes the place of the tasks, if it is given.
  std::function<void(const TargetAccess&)> procedure;
  BaselineChoice baseline;
  /// With none, results stand as the worker gave them, and nothing is run twice.
  const Attribution* attribution = nullptr;
  /// Shrink every finding, old or new, for as long as it takes; the tasks have to want their
  /// scripts.
  bool shrinks_all = false;
  /// Called, from any thread, for each task done and with the number there are in all.
  std::function<void(size_t)> on_progress;
};

}  // namespace infolog
