#include "harness/supervisor/supervisor.hpp"

#include <algorithm>

#include "harness/base/error.hpp"
#include "harness/base/parallel.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "harness/supervisor/target_run.hpp"
#include "harness/supervisor/worker_executor.hpp"

namespace infolog {

struct Column {
  Device& device;
  std::string profile;
  std::unique_ptr<WorkerExecutor> executor;  ///< Null until the target has started.
  Baseline baseline;
  std::optional<Refused> refused;
  size_t workers = 1;
  double share_of_time = 1;
};

namespace {

/// Marks the run as not done if a target with a baseline did not start, or if it renders in
/// software although its baseline was made on hardware.
void check_against_baselines(const Device& device, const Selection& selection,
                             const BaselineChoice& choice, Run& run) {
  for (const std::string_view profile : kProfiles) {
    if (!selection.has_profile(profile) || choice.path.empty()) continue;
    Target wanted = device.first;
    wanted.profile = profile;
    wanted = device.describe(wanted);
    const bool ran = std::ranges::count(run.targets, wanted.id, &Target::id) > 0;
    if (ran && !wanted.software) continue;
    const Baseline baseline({choice.path}, wanted);
    const std::optional<std::string> file = baseline.enforced_fails_file();
    if (!file) continue;
    if (!ran) {
      run.not_done.push_back(
          {.reason = format("{} did not start, although {} is its baseline", wanted.id, *file)});
    } else if (baseline.was_made_on_hardware()) {
      run.not_done.push_back({.reason = format("{} has no GPU ({}), but {} was made on hardware",
                                               wanted.id, wanted.renderer, *file)});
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

Supervisor::Supervisor(Selection selection, BaselineChoice baseline)
    : selection_(std::move(selection)),
      baseline_(std::move(baseline)),
      found_(discover(selection_, scratch_.path())) {
  for (Device& device : found_.devices) {
    for (const std::string& profile : device.profiles) columns_.push_back({device, profile});
  }
}

Supervisor::~Supervisor() = default;

void Supervisor::start(Column& column) {
  column.executor =
      std::make_unique<WorkerExecutor>(column.device, column.profile, selection_, scratch_.path());
  column.baseline = Baseline(baseline_, column.executor->target);
  column.executor->expects_crash = [&column](const std::string& id) {
    return column.baseline.expects_crash(id);
  };
}

void Supervisor::run_column(Column& column, const Plan& plan) {
  WorkerExecutor& executor = *column.executor;
  const auto another_executor = [&]() -> std::unique_ptr<Executor> {
    try {
      return std::make_unique<WorkerExecutor>(column.device, column.profile, selection_,
                                              scratch_.path());
    } catch (const Refused&) {
      return nullptr;
    }
  };
  if (plan.procedure) {
    plan.procedure({executor.target, column.baseline, executor, another_executor, column.workers,
                    column.share_of_time});
  } else {
    run_target(plan, column.baseline, executor, executor.target, [&] {
      if (plan.on_progress) plan.on_progress(plan.tasks.size() * columns_.size());
    });
  }
}

void Supervisor::run(const Plan& plan) {
  const std::vector<std::vector<Column*>> lanes = lanes_of(columns_);
  assign_workers_and_time(lanes, selection_.jobs);
  in_parallel(lanes.size(), selection_.jobs, [&](size_t lane) {
    for (Column* column : lanes[lane]) {
      if (column->refused) continue;
      try {
        throw_if_interrupted();
        if (!column->executor) start(*column);
        run_column(*column, plan);
      } catch (const Interrupted&) {
        interrupted_ = true;
      } catch (const Refused& refused) {
        column->refused = refused;
      }
      if (column->executor && !plan.keeps_worker) column->executor->restart();
    }
  });
}

Supervised Supervisor::take_results() {
  Supervised done{.run = {.incomplete = interrupted_,
                          .not_done = found_.not_done,
                          .unavailable = found_.unavailable}};
  for (Column& column : columns_) {
    const std::string id = column.device.name + '/' + column.profile;
    if (column.refused) {
      done.run.unavailable.push_back({id, column.refused->reason});
      if (column.refused->is_fault)
        done.run.not_done.push_back(
            {.reason = format("{} did not start: {}", id, column.refused->reason)});
    } else if (column.executor) {
      Target& target = column.executor->target;
      std::vector<Result> results = std::exchange(target.results, {});
      std::vector<Result> samples = std::exchange(target.samples, {});
      done.run.targets.push_back(target);
      done.run.targets.back().results = std::move(results);
      done.run.targets.back().samples = std::move(samples);
      done.drivers.push_back(column.device.driver);
      done.device_indices.push_back(column.device.index);
      done.baselines.push_back(column.baseline);
    }
  }
  if (!interrupted_ && !baseline_.any_release) {
    for (const Device& device : found_.devices)
      check_against_baselines(device, selection_, baseline_, done.run);
  }
  return done;
}

std::vector<const Target*> Supervisor::targets() const {
  std::vector<const Target*> targets;
  for (const Column& column : columns_) {
    if (column.executor) targets.push_back(&column.executor->target);
  }
  return targets;
}

Supervised supervise(const Selection& selection, const Plan& plan) {
  Supervisor supervisor(selection, plan.baseline);
  supervisor.run(plan);
  return supervisor.take_results();
}

}  // namespace infolog
