#include "harness/supervisor/supervisor.hpp"

#include <algorithm>
#include <list>

#include "harness/base/error.hpp"
#include "harness/base/parallel.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "harness/supervisor/target_run.hpp"
#include "harness/supervisor/worker_executor.hpp"

namespace infolog {
namespace {

struct Column {
  Device& device;
  std::string profile;
  std::optional<Target> target;
  Baseline baseline;
  std::optional<Refused> refused;
  size_t workers = 1;
  double share_of_time = 1;
};

void run_column(Column& column, const Selection& selection, const Plan& plan,
                const std::filesystem::path& scratch, const std::function<void()>& on_done) {
  WorkerExecutor executor(column.device, column.profile, selection, scratch);
  column.baseline = Baseline(plan.baseline, executor.target);
  executor.expects_crash = [&](const std::string& id) { return column.baseline.expects_crash(id); };
  const auto another_executor = [&]() -> std::unique_ptr<Executor> {
    try {
      return std::make_unique<WorkerExecutor>(column.device, column.profile, selection, scratch);
    } catch (const Refused&) {
      return nullptr;
    }
  };
  const auto hand_over = [&] {
    executor.restart();
    column.target = std::move(executor.target);
  };
  try {
    if (plan.procedure) {
      plan.procedure({executor.target, column.baseline, executor, another_executor, column.workers,
                      column.share_of_time});
    } else {
      run_target(plan, column.baseline, executor, executor.target, on_done);
    }
  } catch (const Interrupted&) {
    hand_over();
    throw;
  }
  hand_over();
}

/// Marks the run as not done if a target with a baseline did not start, or if it renders in
/// software although its baseline was made on hardware.
void check_against_baselines(const Device& device, const Selection& selection, const Plan& plan,
                             Run& run) {
  for (const std::string_view profile : kProfiles) {
    if (!selection.has_profile(profile) || plan.baseline.folder.empty()) continue;
    Target wanted = device.first;
    wanted.profile = profile;
    wanted = device.describe(wanted);
    const bool ran = std::ranges::count(run.targets, wanted.id, &Target::id) > 0;
    if (ran && !wanted.software) continue;
    const Baseline baseline({plan.baseline.folder}, wanted);
    const std::optional<std::string> file = baseline.enforced_fails_file();
    if (!file) continue;
    if (!ran) {
      run.not_done.push_back(
          {.reason = format("{} did not start, although {} is its baseline", wanted.id, *file)});
    } else if (baseline.was_made_on_hardware()) {
      run.not_done.push_back(
          {.reason = format("{} renders in software ({}), but {} was made on hardware", wanted.id,
                            wanted.renderer, *file)});
    }
  }
}

/// Groups targets into lanes, which run in parallel. The targets of one GPU share a lane and so
/// take turns. Each software target has a lane of its own.
std::vector<std::vector<Column*>> lanes_of(std::list<Column>& columns) {
  std::vector<std::vector<Column*>> lanes;
  // A GPU that does not say which it is could be any of them.
  const bool all_identified = std::ranges::all_of(columns, [](const Column& it) {
    return it.device.facts.software || !it.device.facts.identity.empty();
  });
  std::map<std::string, size_t> gpu_lanes;
  for (Column& column : columns) {
    const DeviceFacts& facts = column.device.facts;
    const size_t lane =
        facts.software
            ? lanes.size()
            : gpu_lanes.emplace(all_identified ? facts.identity : "", lanes.size()).first->second;
    if (lane == lanes.size()) lanes.emplace_back();
    lanes[lane].push_back(&column);
  }
  return lanes;
}

void assign_workers_and_time(const std::vector<std::vector<Column*>>& lanes, size_t jobs) {
  const size_t turns = (lanes.size() + jobs - 1) / jobs;
  for (const std::vector<Column*>& lane : lanes) {
    for (Column* column : lane) {
      if (column->device.facts.software) column->workers = std::max<size_t>(jobs / lanes.size(), 1);
      column->share_of_time = 1.0 / static_cast<double>(turns * lane.size());
    }
  }
}

}  // namespace

Supervised supervise(const Selection& selection, const Plan& plan) {
  const ScratchFolder scratch;
  Discovery found = discover(selection, scratch.path());
  std::list<Column> columns;
  for (Device& device : found.devices) {
    for (const std::string& profile : device.profiles) {
      columns.push_back({device, profile});
    }
  }
  const auto on_done = [&] {
    if (plan.on_progress) plan.on_progress(plan.tasks.size() * columns.size());
  };
  std::atomic<bool> interrupted{false};
  const std::vector<std::vector<Column*>> lanes = lanes_of(columns);
  assign_workers_and_time(lanes, selection.jobs);
  in_parallel(lanes.size(), selection.jobs, [&](size_t lane) {
    for (Column* column : lanes[lane]) {
      try {
        throw_if_interrupted();
        run_column(*column, selection, plan, scratch.path(), on_done);
      } catch (const Interrupted&) {
        interrupted = true;
      } catch (const Refused& refused) {
        column->refused = refused;
      }
    }
  });

  Supervised done{.run = {.incomplete = interrupted,
                          .not_done = std::move(found.not_done),
                          .unavailable = std::move(found.unavailable)}};
  for (Column& column : columns) {
    const std::string id = column.device.name + '/' + column.profile;
    if (column.refused) {
      done.run.unavailable.push_back({id, column.refused->reason});
      if (column.refused->is_fault)
        done.run.not_done.push_back(
            {.reason = format("{} did not start: {}", id, column.refused->reason)});
    } else if (column.target) {
      done.run.targets.push_back(std::move(*column.target));
      done.drivers.push_back(column.device.driver);
      done.device_indices.push_back(column.device.index);
      done.baselines.push_back(std::move(column.baseline));
    }
  }
  if (!interrupted && !plan.baseline.any_release) {
    for (const Device& device : found.devices)
      check_against_baselines(device, selection, plan, done.run);
  }
  return done;
}

}  // namespace infolog
