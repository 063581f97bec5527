// The supervisor never loads a driver. It starts workers, enforces deadlines and survives crashes.
#pragma once

#include <atomic>
#include <list>

#include "harness/supervisor/discovery.hpp"
#include "harness/supervisor/plan.hpp"

namespace infolog {

struct Supervised {
  Run run;  ///< Whatever could be done, and why the rest could not.
  /// These three are parallel to `run.targets`.
  std::vector<Baseline> baselines;
  std::vector<Driver> drivers;
  std::vector<int> device_indices;
};

struct Column;

/// The selected targets, on which any number of plans can be run.
class Supervisor {
 public:
  /// Throws Error for options that make no sense.
  Supervisor(Selection selection, BaselineChoice baseline);
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor();

  /// Runs the plan on every target, and adds to its results. An interrupt makes the run incomplete.
  void run(const Plan& plan);
  /// Those that have started, with their results so far.
  [[nodiscard]] std::vector<const Target*> targets() const;
  /// The run, with the results that have not been taken before.
  Supervised take_results();

 private:
  void start(Column& column);
  void run_column(Column& column, const Plan& plan);

  Selection selection_;
  BaselineChoice baseline_;
  ScratchFolder scratch_;
  Discovery found_;
  std::list<Column> columns_;
  std::atomic<bool> interrupted_ = false;
};

/// Runs one plan on every selected target.
Supervised supervise(const Selection& selection, const Plan& plan);

}  // namespace infolog
