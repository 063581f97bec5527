// The steps on pipelines.
#include "cases/search/sequences/steps.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

/// A separable program of two stages, whose samplers are on two units, in both of its stages.
void stage_pair(World& world, Slot pipeline, Slot program) {
  world.use(std::nullopt);
  const ModelObject& modelled = world.model[program];
  if (!modelled.can_be_staged() || !modelled.has_samplers)
    world.link_pair(program, world.new_source(Sort::clean), world.new_source(Sort::samplers), true);
  world.check_status(program);
  for (const Use stage : {kVertexStage, kFragmentStage})
    world.set_program(pipeline, stage, program);
  if (modelled.has_samplers) world.set_sampler_conflict(program, false);
}

}  // namespace

Slot pipeline_of(unsigned choice) { return static_cast<Slot>(kFirstPipeline + choice % 2); }

void validate_pipeline(World& world, const Step& step) {
  if (!is_core_and_has(world, need::pipelines)) return;
  constexpr std::array kOutcomes = {Outcome::failure, Outcome::success, Outcome::other_failure};
  const Slot pipeline = pipeline_of(step.first);
  const std::optional<Slot> bound = std::array<std::optional<Slot>, 3>{
      std::nullopt, pipeline, pipeline_of(step.first + 1)}[step.second / 3 % 3];
  for (const unsigned outcome : {step.second, step.second + 1 + step.second / 3 % 2}) {
    world.use_stock_programs(pipeline, kOutcomes[outcome % 3]);
    world.while_bound(bound, [&] { world.check_status(pipeline); });
    world.validate_pipeline(pipeline, bound);
    if (outcome != step.second) continue;
    world.check_status(pipeline);
    world.check_log(pipeline);
  }
}

void generate_pipeline(World& world, const Step& step) {
  const Slot slot = pipeline_of(step.first);
  if (!is_core_and_has(world, need::pipelines) || !world.free_slot(slot)) return;
  world.reserve_pipeline(slot);
  const Object& pipeline = world.object(slot);
  query(world.probe, pipeline, step.second % 2 == 0 ? GL_INFO_LOG_LENGTH : GL_VALIDATE_STATUS);
  world.require(world.probe.expect(
      "pipeline-iv.name.never-bound"_rule, "whether it is a pipeline after the query",
      is(world.probe.get(gl::IsProgramPipeline, pipeline.name), GL_TRUE)));
}

void use_stages(World& world, const Step& step) {
  if (!is_core_and_has(world, need::pipelines)) return;
  const Slot program = program_of(step.first);
  const Slot pipeline = pipeline_of(step.first / 2);
  if (!world.model[program].can_be_staged() && world.free_slot(program))
    world.create_program(program, world.new_source(Sort::warning));
  world.check_status(program);
  const auto use = static_cast<Use>(step.second % kUses);
  if (step.second / kUses % 2 == 1) world.use_stock_programs(pipeline, Outcome::success);
  world.set_program(pipeline, use, step.second % 8 == 7 ? std::nullopt : std::optional(program));
  world.validate_pipeline(pipeline);
  if (step.second % 6 != 2) return;
  world.while_bound(pipeline, [&] {
    world.erase(program);
    world.check_all();
  });
}

void edit_stages(World& world, const Step& step) {
  if (!is_core_and_has(world, need::pipelines)) return;
  const Slot program = program_of(step.first);
  const Slot pipeline = pipeline_of(step.first / 2);
  stage_pair(world, pipeline, program);
  world.validate_pipeline(pipeline);
  world.check_all();
  if (!world.model[program].has_samplers) return;
  const std::optional<Slot> bound = step.second % 4 < 2 ? std::optional(pipeline) : std::nullopt;
  world.while_bound(bound, [&] {
    switch (step.second % 6) {
      case 0: return world.set_sampler_conflict(program, true);
      case 1: return world.set_program(pipeline, kFragmentStage, std::nullopt);
      case 3: return world.erase(program);
      case 4: world.compile(kVertexShader, wrong_source(world, 0)); break;
      case 5: world.set_separable(program, false); break;
      default: break;
    }
    world.link(program);
  });
  world.validate_pipeline(pipeline, bound,
                          step.second % 2 == 1 ? std::optional(program) : std::nullopt);
}

}  // namespace infolog::search
