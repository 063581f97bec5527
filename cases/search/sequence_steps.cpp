#include "cases/search/sequence_steps.hpp"

#include "cases/checks/refusing.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

/// Skips if the need is unmet. False for ARB handles, which lack the later features.
bool is_core_and_has(World& world, const gl::Need& need) {
  world.probe.require(need);
  return !world.setting.getter->is_arb();
}

}  // namespace

Slot shader_of(unsigned choice) { return static_cast<Slot>(choice % 3); }
Slot program_of(unsigned choice) { return static_cast<Slot>(kFirstProgram + choice % 2); }

Slot any_of(World& world, unsigned choice) {
  std::vector<Slot> slots;
  for (size_t i = 0; i < kSlots; ++i) {
    if (world.model[static_cast<Slot>(i)].exists) slots.push_back(static_cast<Slot>(i));
  }
  return slots.empty() ? kVertexShader : slots[choice % slots.size()];
}

Source wrong_source(World& world, unsigned choice) {
  return world.new_source(std::array{Sort::directive, Sort::unknown_name, Sort::directive,
                                     Sort::long_directive, Sort::many_names}[choice % 5]);
}

Source either_source(World& world, unsigned choice) {
  return choice % 2 == 0 ? wrong_source(world, choice / 2) : world.new_source(Sort::clean);
}

void compile_cached(World& world, const Step& step) {
  const Slot shader = shader_of(step.first);
  const Source source =
      step.second % 3 == 2 ? wrong_source(world, 0) : world.new_source(Sort::clean);
  const Stage& stage = world.stage_of(shader);
  status(world.probe,
         compile(world.probe, *world.setting.getter, stage, {world.text_of(source, stage)}));
  world.compile(shader, source);
}

void compile_earlier(World& world, const Step& step) {
  const Slot shader = shader_of(step.first);
  const Source first = wrong_source(world, step.second);
  for (const Source& source : {first, either_source(world, step.second / 5 + 1), first})
    world.compile(shader, source);
}

void build_with_pending_error(World& world, const Step& step) {
  if (!world.reports_errors()) return;
  const Slot program = program_of(step.first);
  world.object(program);
  world.set_source(shader_of(step.first), either_source(world, step.second));
  world.expect_no_error();
  world.probe.call(gl::Enable, kNoSuchEnum);
  world.compile(shader_of(step.first));
  if (step.second % 3 == 2) world.link(program);
  const Errors errors = world.probe.errors();
  World::require(world.probe.expect("error.first-code-kept"_rule, "the errors pending",
                                    includes(errors, GL_INVALID_ENUM)));
}

void refuse_attachment(World& world, const Step& step) {
  if (!world.reports_errors()) return;
  const Int program = world.object(program_of(step.first)).name;
  const Int shader = world.object(shader_of(step.second)).name;
  const Commands& commands = world.setting.getter->commands;
  const bool is_attached =
      world.model[program_of(step.first)].shaders.contains(shader_of(step.second));
  world.expect_no_error();
  world.probe.call(is_attached ? commands.attach : commands.detach, program, shader);
  if (!world.probe.errors().any()) inconclusive("a wrong attachment was not refused");
  world.model.refused_command();
}

void link_alike(World& world, const Step& step, Sort sort) {
  const Source source = world.new_source(sort);
  world.link_pair(program_of(step.first), source,
                  sort == Sort::uniform ? source : world.new_source(sort));
}

void link_built_ins(World& world, const Step& step) {
  world.probe.require(need::compatibility);
  if (!Glsl(world.probe.context()).in_version(110).is_promised_by(world.probe.context()) &&
      world.probe.context().version > 21)
    skip("needs #version 110");
  const Slot program = program_of(step.first);
  link_alike(world, step, Sort::built_ins);
  // A layer that rewrites such shaders is tempted to compile them again in the link.
  if (step.second % 2 == 0) return;
  world.set_source(kFragmentShader, step.second % 4 == 1 ? wrong_source(world, 0)
                                                         : world.new_source(Sort::built_ins));
  world.link(program);
}

void validate_samplers(World& world, const Step& step) {
  const Slot slot = program_of(step.first);
  if (!world.model[slot].has_samplers)
    world.link_pair(slot, world.new_source(Sort::clean), world.new_source(Sort::samplers));
  if (!world.model[slot].has_samplers) return;
  world.check_status(slot);
  for (const bool conflict : {step.second % 2 == 1, step.second % 2 == 0, false}) {
    set_sampler_conflict(world.probe, world.object(slot), conflict);
    world.model[slot].has_conflict = conflict;
    world.model.use(slot);
    world.remove_deleted();
    world.validate(slot);
    if (!conflict) continue;
    World::require(world.probe.expect(
        "program-log.validate.sampler-conflict"_rule, "VALIDATE_STATUS",
        is(query(world.probe, world.object(slot), GL_VALIDATE_STATUS).number(), GL_FALSE)));
    world.check_log(slot);
  }
}

void create_program(World& world, const Step& step) {
  const Slot slot = program_of(step.first);
  if (!is_core_and_has(world, need::pipelines) || !world.free_slot(slot)) return;
  const Source source = either_source(world, step.second);
  world.put(slot, create_separable(world.probe, *world.setting.getter, kVertex,
                                   {world.text_of(source, kVertex)}));
  world.model.create_program(slot, source);
}

void load_program_binary(World& world, const Step& step) {
  if (!is_core_and_has(world, need::binaries)) return;
  const Slot slot = program_of(step.first);
  const Binary junk = junk_binary(world.probe);
  const bool is_its_own = step.second % 2 == 1 && world.model[slot].status == true;
  load_binary(world.probe, world.object(slot),
              is_its_own ? binary_of(world.probe, world.object(slot)) : junk);
  world.model.load_binary(slot, is_its_own);
}

void validate_pipeline(World& world, const Step& step) {
  if (!is_core_and_has(world, need::pipelines)) return;
  const auto outcome =
      std::array{Outcome::failure, Outcome::success, Outcome::other_failure}[step.second % 3];
  Object& pipeline = world.object(kPipelineSlot);
  arrange(world.probe, pipeline, outcome, "");
  world.use(std::nullopt);
  world.validate(kPipelineSlot);
  world.model[kPipelineSlot].log.is_plain = outcome == Outcome::success;
  if (outcome != Outcome::other_failure) return;
  world.model[kPipelineSlot].status = false;
  world.model[kPipelineSlot].status_rule = &"pipeline-log.validate.empty-pipeline"_rule;
}

void generate_pipeline(World& world, const Step& step) {
  if (!is_core_and_has(world, need::pipelines) || !world.free_slot(kPipelineSlot)) return;
  const Object pipeline =
      reserve_pipeline(world.probe, world.setting.getter->sibling(Kind::pipeline));
  world.put(kPipelineSlot, pipeline);
  world.model.create(kPipelineSlot);
  query(world.probe, pipeline, step.second % 2 == 0 ? GL_INFO_LOG_LENGTH : GL_VALIDATE_STATUS);
  World::require(world.probe.expect(
      "pipeline-iv.name.never-bound"_rule, "whether it is a pipeline after the query",
      is(world.probe.get(gl::IsProgramPipeline, pipeline.name), GL_TRUE)));
}

void create_many_objects(World& world, const Step& step) {
  const Getter& getter = *world.setting.getter;
  const int count = step.second % 16 == 15 ? 2100 : step.second % 2 == 1 ? 260 : 20;
  for (int i = 0; i < count; ++i)
    create(world.probe, getter.sibling(step.first % 2 == 0 ? Kind::shader : Kind::program));
  built(world.probe, getter, Outcome::failure);
}

void refuse(World& world, const Step& step) {
  if (!world.reports_errors()) return;
  Probe& probe = world.probe;
  const Object& object = world.object(any_of(world, step.first));
  const bool has_other_kind = !object.getter->is_arb() && object.kind() != Kind::pipeline;
  const Object mistaken{has_other_kind ? &other_getter(*object.getter) : object.getter,
                        object.name};
  const Object nothing = never_generated(object);
  world.expect_no_error();
  switch (step.second % (has_other_kind ? 6 : 4)) {
    case 0: World::require(expect_read_refused(probe, kNegativeSize, object, -1)); break;
    case 1: World::require(expect_query_refused(probe, command_refusal(nothing), nothing)); break;
    case 2:
      World::require(
          expect_refused(probe, command_refusal(nothing), [&] { build(probe, nothing); }));
      break;
    case 3:
      if (bad_name_is_specified(probe, *object.getter))
        World::require(expect_read_refused(probe, read_refusal(nothing), nothing));
      break;
    case 4: World::require(expect_read_refused(probe, kWrongKind, mistaken)); break;
    default: World::require(expect_refused(probe, kWrongKind, [&] { build(probe, mistaken); }));
  }
  world.model.refused_command();
}

void read_sized(World& world, const Step& step) {
  const Slot slot = any_of(world, step.first);
  const Text log = world.check_log(slot);
  const std::vector<Int>& sizes = world.earlier_sizes;
  const Int base = step.second % 4 == 3 ? Int(step.second / 4 % 9)
                                        : sizes[sizes.size() - 1 - step.second / 12 % sizes.size()];
  checked_read(world.probe, world.object(slot), log, base + step.second % 4 % 3,
               std::array{Length::wanted, Length::null, Length::primed}[step.second / 4 % 3]);
}

void read_without_query(World& world, const Step& step) {
  const Slot slot = any_of(world, step.first);
  const int size = std::array{kPlainBufferSize, 6, 1}[step.second % 3];
  const Captured first = get_log(world.probe, world.object(slot), Outputs(size), size);
  const Text log = world.check_log(slot);
  if (first.terminated().value == 0 || log.size().value >= size) return;
  World::require(world.probe.expect("order.query-waits"_rule, "the log that a first read got",
                                    reads(first.text, log)));
}

void read_elsewhere(World& world, const Step& step) {
  const Slot slot = any_of(world, step.first);
  if (world.setting.context != ContextKind::main || slot == kPipelineSlot) return;
  const Text log = world.check_log(slot);
  world.probe.call(gl::Finish);
  world.probe.in_context(ContextKind::sharing, [&] {
    World::require(world.probe.expect("shared.log.visible-after-finish"_rule,
                                      "the log in the other context",
                                      reads(checked_log(world.probe, world.object(slot)), log)));
  });
}

}  // namespace infolog::search
