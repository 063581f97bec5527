#pragma once

#include <deque>

#include "harness/supervisor/plan.hpp"

namespace infolog {

/// Gets a result for each task out of one target.
class Executor {
 public:
  using Queue = std::deque<const Task*>;
  using Sink = std::function<void(const Task&, Result)>;

  virtual ~Executor() = default;
  /// Hands each result to `sink` as it comes, in any order. Throws Interrupted.
  virtual void run(Queue queue, const Sink& sink) = 0;
  /// Has what is run next find a driver that has seen nothing yet.
  virtual void restart() = 0;
  /// The same, by shutting the driver down in good order. False if nothing more is to be run.
  virtual bool shut_down() = 0;
};

}  // namespace infolog
