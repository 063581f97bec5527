// The rules of reading hold in every shader stage.
#include "cases/checks/compiling.hpp"
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"
#include "cases/reading/any_state.hpp"

namespace infolog {
namespace {

struct InStage {
  Description description;
  const Stage* stage;
  std::optional<Outcome> outcome;
};

void reads_in_stage(Probe& probe, const Getter& getter, const InStage& row) {
  Object shader = create(probe, getter, *row.stage);
  if (row.outcome) rebuild(probe, shader, *row.outcome);
  check_reads_in_state(probe, shader);
  if (!row.outcome) {
    probe.expect("any-log.initial.empty"_rule, "a new shader's log",
                 reads(checked_log(probe, shader), ""));
  }
}

}  // namespace

void add_stage_cases(Catalog& catalog) {
  std::vector<InStage> rows;
  for (const Stage& stage : kStages) {
    const auto add = [&](std::string_view state, std::optional<Outcome> outcome, Rules rules) {
      rules.emplace_back("any-log.read.no-error"_rule);
      rows.push_back({.description = {format("{}_{}", stage.name, state),
                                      format("The log of a {} {} shader is read correctly.", state,
                                             stage.name),
                                      rules,
                                      shaders_in(stage),
                                      {stage.need}},
                      .stage = &stage,
                      .outcome = outcome});
    };
    add("new", std::nullopt, {"any-log.initial.empty"_rule});
    add("compiled", Outcome::success, {"any-log.length.includes-nul"_rule});
    add("failed", Outcome::failure,
        {"any-log.read.complete"_rule, "any-log.length.includes-nul"_rule});
  }
  catalog.family("stage", reads_in_stage).add(rows);
}

}  // namespace infolog
