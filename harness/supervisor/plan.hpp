// What the supervisor is asked to do on each target.
#pragma once

#include <functional>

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

struct Plan {
  std::vector<Task> tasks;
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
