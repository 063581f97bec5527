#pragma once

#include "harness/supervisor/discovery.hpp"
#include "harness/supervisor/executor.hpp"

namespace infolog {

/// Thrown when a target does not start.
struct Refused {
  std::string reason;
  bool is_fault = false;  ///< The driver failed, as opposed to lacking the profile.
};

/// Runs tasks on one target, through as many workers as the driver's crashes make necessary.
class WorkerExecutor : public Executor {
 public:
  /// Starts the target, or throws Refused.
  WorkerExecutor(Device& device, std::string profile, const Selection& selection,
                 const std::filesystem::path& scratch);

  /// The executor adds what the driver printed, and whether the driver was abandoned.
  Target target;
  /// Says whether a case is known to crash.
  std::function<bool(const std::string&)> expects_crash;

  void run(Queue queue, const Sink& sink) override;
  bool shut_down() override;
  void restart() override;

 private:
  Target start_worker();
  void run_batch(Queue& queue, const Sink& sink);
  [[nodiscard]] Result result_of_lost(const Task& task, const WorkerLost& lost) const;
  [[nodiscard]] bool hangs_too_often() const;
  [[nodiscard]] Seconds deadline_for(const Task& task, const std::string& function) const;

  Device& device_;
  std::string profile_;
  const Selection& selection_;
  const std::filesystem::path& scratch_;
  std::unique_ptr<WorkerProcess> worker_;
  /// The worker has made calls with undefined behaviour, so its driver may be in any state.
  bool after_undefined_ = false;
  Deadlines deadlines_;
  size_t exercised_ = 0;
};

}  // namespace infolog
