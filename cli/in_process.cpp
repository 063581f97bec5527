#include "cli/console.hpp"
#include "cli/jobs.hpp"
#include "cli/running.hpp"
#include "harness/base/text.hpp"
#include "harness/supervisor/target_run.hpp"
#include "harness/worker/driver_host.hpp"

namespace infolog {
namespace {

/// The dynamic loader reads LD_LIBRARY_PATH only at start-up. A debugger follows this exec.
void restart_with_search_path(const std::string& path) {
  constexpr const char* kRestarted = "INFOLOG_RESTARTED";
  if (std::getenv(kRestarted) != nullptr) return;
  setenv(kRestarted, "1", 1);
  setenv("LD_LIBRARY_PATH", path.c_str(), 1);
  std::string line = read_bytes("/proc/self/cmdline", kMessageLimit);
  std::vector<char*> arguments;
  for (size_t at = 0; at < line.size(); at = line.find('\0', at) + 1) {
    arguments.push_back(&line[at]);
  }
  arguments.push_back(nullptr);
  execv("/proc/self/exe", arguments.data());
  throw Error("cannot restart with the driver's LD_LIBRARY_PATH: {}", system_error());
}

class InProcessExecutor : public Executor {
 public:
  InProcessExecutor(DriverHost& host, Target& target) : host_(host), target_(target) {}

  void run(Queue queue, const Sink& sink) override {
    for (const Task* task : queue) {
      Response response = host_.run(task->job);
      target_.add_exercised(response.exercised);
      sink(*task, std::move(response.result).value());
    }
  }
  void restart() override {}
  bool shut_down() override { return false; }

 private:
  DriverHost& host_;
  Target& target_;
};

Discovery discover_and_stop_workers(const Selection& selection) {
  const ScratchFolder scratch;
  Discovery found = discover(selection, scratch.path());
  for (Device& device : found.devices) device.worker.reset();
  std::erase_if(found.devices, [](const Device& it) { return it.profiles.empty(); });
  return found;
}

}  // namespace

Supervised run_in_process(const Selection& selection, const Plan& plan) {
  const Discovery found = discover_and_stop_workers(selection);
  Supervised outcome{.run = {.not_done = found.not_done, .unavailable = found.unavailable}};
  if (found.devices.empty()) return outcome;
  const Device& device = found.devices.front();
  if (const auto path = device.driver.environment.find("LD_LIBRARY_PATH");
      path != device.driver.environment.end()) {
    restart_with_search_path(path->second);
  }
  Target target = device.describe(device.first);
  complain(
      format("--in-process runs one target: {}; --device and --profile choose another", target.id));
  const ScratchFolder scratch;
  for (const auto& [name, value] : worker_environment(device.driver, scratch.path())) {
    setenv(name.c_str(), value.c_str(), 1);
  }

  Journal journal;
  DriverHost host(journal, run_job);
  const Response opened = host.answer({.action = Request::Action::open,
                                       .access = device.driver.access,
                                       .device = device.index,
                                       .profile = target.profile});
  if (!opened.target) throw Error("{} did not start: {}", target.id, opened.refusal);
  InProcessExecutor executor(host, target);
  run_target(plan, outcome.baselines.emplace_back(plan.baseline, target), executor, target, [] {});
  outcome.run.targets.push_back(std::move(target));
  return outcome;
}

}  // namespace infolog
