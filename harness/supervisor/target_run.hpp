#pragma once

#include <deque>
#include <set>

#include "harness/model/baseline.hpp"
#include "harness/supervisor/discovery.hpp"

namespace infolog {

struct Task {
  Job job;
  /// The rule that a crash breaks if the worker had named none; for an undefined task, the
  /// question that it answers.
  std::string rule;
  std::string about;
  bool undefined = false;
};

struct Plan {
  std::vector<Task> tasks;
  std::filesystem::path baseline;
  bool rerun = true;
  /// Called, from any thread, for each task done and with the number there are in all.
  std::function<void(size_t)> on_progress;
};

/// Thrown when a target does not start.
struct Refused {
  std::string reason;
};

/// Runs the tasks on one target, through as many workers as the driver's crashes make necessary.
class TargetRun {
 public:
  TargetRun(Device& device, std::string profile, const Selection& selection,
            const std::filesystem::path& scratch);

  /// When the run is interrupted, `target` has what was finished.
  void run(const Plan& plan, const std::function<void()>& on_done);

  std::optional<Target> target;
  Baseline baseline;

 private:
  using Queue = std::deque<const Task*>;
  using Sink = std::function<void(const Task&, Result)>;

  void start_worker();
  void drop_worker();
  void work_through(Queue queue, const Sink& sink);
  void run_batch(Queue& queue, const Sink& sink);
  [[nodiscard]] Result casualty(const Task& task, const WorkerLost& lost) const;
  [[nodiscard]] bool is_hopeless() const;
  [[nodiscard]] bool expects_crash(const Task& task) const;
  [[nodiscard]] bool caught_fault() const;
  [[nodiscard]] Seconds patience_for(const Task& task, const std::string& function) const;
  void tear_down();
  void rerun_failures(const std::vector<Task>& tasks, std::vector<std::optional<Result>>& results);

  Device& device_;
  std::string profile_;
  const Selection& selection_;
  const std::filesystem::path& scratch_;
  std::unique_ptr<WorkerProcess> worker_;
  bool tainted_ = false;  ///< The worker has made undefined calls.
  std::string output_;
  std::multiset<std::string> hung_in_;  ///< The function that each hang was in.
  size_t exercised_ = 0;
};

}  // namespace infolog
