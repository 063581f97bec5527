#pragma once

#include <deque>

#include "harness/supervisor/plan.hpp"

namespace infolog {

/// Runs tasks on one target, and produces a result for each.
class Executor {
 public:
  using Queue = std::deque<const Task*>;
  using Sink = std::function<void(const Task&, Result)>;

  virtual ~Executor() = default;
  /// Hands each result to `sink` as it comes, in any order. Throws Interrupted.
  virtual void run(Queue queue, const Sink& sink) = 0;
  /// Makes the next task run on a freshly started driver.
  virtual void restart() = 0;
  /// Like `restart`, but shuts the driver down cleanly. False if no more tasks should be run.
  virtual bool shut_down() = 0;
};

}  // namespace infolog
