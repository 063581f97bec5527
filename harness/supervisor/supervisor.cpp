#include "harness/supervisor/supervisor.hpp"

#include <algorithm>
#include <list>

#include "harness/model/error.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "harness/supervisor/parallel.hpp"

namespace infolog {
namespace {

struct Column {
  Device& device;
  std::string profile;
  TargetRun run;
  std::string refusal;
};

/// Targets that must take turns: all of one GPU's. Every software target runs by itself.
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

}  // namespace

Supervised supervise(const Selection& selection, const Plan& plan) {
  const ScratchFolder scratch;
  Discovery found = discover(selection, scratch.path());
  std::list<Column> columns;
  for (Device& device : found.devices) {
    for (const std::string& profile : device.profiles) {
      columns.push_back({device, profile, {device, profile, selection, scratch.path()}, ""});
    }
  }
  const auto on_done = [&] {
    if (plan.on_progress) plan.on_progress(plan.tasks.size() * columns.size());
  };
  std::atomic<bool> interrupted{false};
  const std::vector<std::vector<Column*>> lanes = lanes_of(columns);
  in_parallel(lanes.size(), selection.jobs, [&](size_t lane) {
    for (Column* column : lanes[lane]) {
      try {
        throw_if_interrupted();
        column->run.run(plan, on_done);
      } catch (const Interrupted&) {
        interrupted = true;
      } catch (const Refused& refused) {
        column->refusal = refused.reason;
      }
    }
  });

  Supervised outcome{
      .run = {.incomplete = interrupted, .unavailable = std::move(found.unavailable)},
      .missing = std::move(found.missing)};
  for (Column& column : columns) {
    if (!column.refusal.empty()) {
      outcome.run.unavailable.push_back(
          {column.device.name + '/' + column.profile, column.refusal});
    } else if (column.run.target) {
      outcome.run.targets.push_back(std::move(*column.run.target));
      outcome.drivers.push_back(column.device.driver);
      outcome.baselines.push_back(std::move(column.run.baseline));
    }
  }
  return outcome;
}

}  // namespace infolog
