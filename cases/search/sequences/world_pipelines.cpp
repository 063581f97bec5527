// The commands on pipelines. No pipeline stays bound after one, and no binding changes while a
// program is current: Mesa would ignore the change, and that is no matter of logs.
#include "cases/search/sequences/world.hpp"

namespace infolog::search {
namespace {

constexpr std::array kStageUses = {kVertexStage, kFragmentStage};

Int bit_of(Use stage) {
  return stage == kVertexStage ? NAMED(GL_VERTEX_SHADER_BIT) : NAMED(GL_FRAGMENT_SHADER_BIT);
}

}  // namespace

void World::reserve_pipeline(Slot pipeline) {
  put(pipeline, infolog::reserve_pipeline(probe, getter_with(kPipeline)));
  model.create(pipeline);
}

void World::set_program(Slot pipeline, Use use, std::optional<Slot> program) {
  // The pipeline comes first, since creating it can be the end of a flagged program.
  const Int holder = object(pipeline).name;
  if (program && !model[*program].can_be_staged()) return;
  if (program && use == kFragmentStage && !model[*program].has_fragment_stage) return;
  const Int name = program ? object(*program).name : 0;
  if (use == kActiveProgram) {
    probe.call(gl::ActiveShaderProgram, holder, name);
  } else {
    probe.call(gl::UseProgramStages, holder, bit_of(use), name);
    tracked_[pipeline].stages[use] = name;
  }
  model.set_program(pipeline, use, program);
  remove_deleted();
}

void World::use_stock_programs(Slot pipeline, Outcome outcome) {
  use(std::nullopt);
  Object& changed = object(pipeline);
  if (outcome == Outcome::other_failure) {
    probe.call(gl::UseProgramStages, changed.name, NAMED(GL_ALL_SHADER_BITS), 0);
  } else {
    arrange(probe, changed, outcome, "");
  }
  for (const Use stage : kStageUses) {
    tracked_[pipeline].stages[stage] = outcome == Outcome::other_failure ? 0 : changed.parts[stage];
    model.set_program(pipeline, stage, std::nullopt);
  }
  remove_deleted();
}

bool World::take_out_of_stages(Slot program) {
  const bool existed = model[program].exists;
  for (const Slot pipeline : {kFirstPipeline, kSecondPipeline}) {
    for (const Use stage : kStageUses) {
      if (model[pipeline].programs[stage] == program) set_program(pipeline, stage, std::nullopt);
    }
  }
  return model[program].exists == existed;
}

/// A pipeline's programs may change at any time, so its control cannot wait until it is needed.
void World::validate_control_of(Slot pipeline) {
  Tracked& tracked = tracked_[pipeline];
  tracked.validation = {};
  tracked.control_log.reset();
  if (model[pipeline].has_doubtful_stage) return;
  const Object control = infolog::reserve_pipeline(probe, getter_with(kPipeline));
  probe.call(gl::BindProgramPipeline, control.name);
  for (const Use stage : kStageUses) {
    if (tracked.stages[stage].value != 0)
      probe.call(gl::UseProgramStages, control.name, bit_of(stage), tracked.stages[stage]);
  }
  // A driver may remark on any validation but the first.
  for (int i = 0; i < 2; ++i) build(probe, control);
  tracked.validation.expected = status(probe, control);
  tracked.control_log = get_log(probe, control, Outputs(kPlainBufferSize), kPlainBufferSize).text;
  unuse(probe, control);
  destroy(probe, control);
}

void World::while_bound(std::optional<Slot> pipeline, const std::function<void()>& commands) {
  use(std::nullopt);
  if (pipeline) {
    probe.call(gl::BindProgramPipeline, object(*pipeline).name);
    model.bind(*pipeline);
  }
  commands();
  use(std::nullopt);
  if (pipeline) probe.call(gl::BindProgramPipeline, 0);
}

void World::validate_pipeline(Slot pipeline, std::optional<Slot> bound,
                              std::optional<Slot> current) {
  use(std::nullopt);
  const Object& validated = object(pipeline);
  validate_control_of(pipeline);
  const auto is_none = [](const Int& name) { return name.value == 0; };
  while_bound(bound, [&] {
    use(current);
    build(probe, validated);
    model.validate_pipeline(pipeline, std::ranges::all_of(tracked_[pipeline].stages, is_none));
  });
}

}  // namespace infolog::search
