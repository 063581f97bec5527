#include "harness/cli/console.hpp"
#include "harness/cli/running.hpp"
#include "harness/model/text.hpp"
#include "harness/worker/bench.hpp"

namespace infolog {
namespace {

/// The loader reads its search path only when a program starts. A debugger follows the exec.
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

Discovery discover_alone(const Selection& selection) {
  const ScratchFolder scratch;
  Discovery found = discover(selection, scratch.path());
  for (Device& device : found.devices) device.worker.reset();
  return found;
}

}  // namespace

Supervised run_in_process(const Selection& selection, const Plan& plan) {
  const Discovery found = discover_alone(selection);
  Supervised outcome{.run = {.unavailable = found.unavailable}, .missing = found.missing};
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
  Bench bench(journal);
  const Response opened = bench.answer({.action = Request::Action::open,
                                        .access = device.driver.access,
                                        .device = device.index,
                                        .profile = target.profile});
  if (!opened.target) throw Error("{} did not start: {}", target.id, opened.refusal);
  const Baseline& baseline = outcome.baselines.emplace_back(
      plan.baseline.empty() ? Baseline() : Baseline(plan.baseline, target));
  for (const bool undefined : {false, true}) {
    for (const Task& task : plan.tasks) {
      if (task.undefined != undefined) continue;
      Result result = baseline.skip(task.job.id).value_or(Result());
      if (result.verdict != Verdict::skip) result = bench.run(task.job);
      result.standing = baseline.standing_of(result);
      (task.job.sample ? target.samples : target.results).push_back(std::move(result));
    }
  }
  outcome.run.targets.push_back(std::move(target));
  return outcome;
}

}  // namespace infolog
