// Two threads in one share group that really run at once, and change only objects of their own.
#include "cases/search/races/runner.hpp"
#include "harness/base/race.hpp"

namespace infolog::search {
namespace {

const std::vector<RaceRow>& all_rows() {
  static const std::vector<RaceRow> rows = [] {
    std::vector<RaceRow> all;
    for (const auto table : {reading_races(), building_races()})
      all.insert(all.end(), table.begin(), table.end());
    all.push_back({{"arb", Role::setting, "the entry points of ARB_shader_objects"}});
    return all;
  }();
  return rows;
}

/// The first step is one thread's and the last the other's.
void play(Probe& probe, const Steps& steps) {
  if (usable_cores() < 2) skip("needs two cores");
  if (steps.empty()) inconclusive("there is nothing to race");
  std::vector<const RaceRow*> rows;
  for (const Step& step : steps) {
    if (all_rows()[step.kind].prepare != nullptr) rows.push_back(&all_rows()[step.kind]);
  }
  const Getter& shaders = getter_with(rows.size() < steps.size() ? kArbShader : kShader);
  probe.require(shaders.need);
  if (rows.empty()) rows.push_back(all_rows().data());
  probe.race(kOwnObjects, [&](Probe& recorder) {
    const std::array contexts = {ContextKind::main, ContextKind::sharing};
    const std::array words = {recorder.unique_word(), recorder.unique_word()};
    const std::array racers = {rows.front(), rows.back()};
    std::array<Lap, 2> laps;
    Common common;
    for (const int thread : {0, 1}) {
      recorder.switch_context(contexts[thread]);
      laps[thread] = racers[thread]->prepare(
          {recorder, shaders, thread == 0, words[thread], words[1 - thread], common});
      recorder.clear_errors();
    }
    for (const int thread : {0, 1}) {
      recorder.switch_context(contexts[thread]);
      recorder.record_lap(std::min(racers[0]->laps, racers[1]->laps), laps[thread]);
    }
  });
}

}  // namespace

const Generator& races() {
  static const Generator generator = [] {
    Generator made{.name = "race",
                   .most_kinds = 2,
                   .most_steps = 1,
                   .names_last_command = false,
                   .rules = {kOwnObjects},
                   .play = play};
    for (const RaceRow& row : all_rows()) made.kinds.push_back(row.kind);
    return made;
  }();
  return generator;
}

}  // namespace infolog::search
