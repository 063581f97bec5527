#include "cases/search/sequences/steps.hpp"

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
  const std::vector<Slot> slots = world.model.existing();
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

void compile_in_two_stages(World& world, const Step& step) {
  const std::string word = world.probe.unique_word();
  for (const bool is_vertex : {step.second % 2 == 0, step.second % 2 == 1}) {
    world.compile(is_vertex ? kVertexShader : kFragmentShader,
                  {is_vertex ? Sort::position : Sort::misplaced_position, word});
  }
  // An ES compiler may leave the mistake to the link, but then it does so for any such source.
  Probe& probe = world.probe;
  const Object control =
      compile(probe, *world.setting.getter, kFragment,
              {world.text_of(world.new_source(Sort::misplaced_position), kFragment)});
  World::require(
      probe.expect("shader-log.compile.status"_rule, "COMPILE_STATUS",
                   is(status(probe, world.object(kFragmentShader)), status(probe, control))));
  world.check_status(kFragmentShader);
  world.compile(kFragmentShader, world.new_source(Sort::clean));
}

void compile_with_includes(World& world, const Step& step) {
  if (!is_core_and_has(world, need::includes)) return;
  world.set_source(shader_of(step.first), either_source(world, step.second));
  world.compile(shader_of(step.first), [](Probe& probe, const Object& shader) {
    probe.call(gl::CompileShaderIncludeARB, shader.name, 0, nullptr, nullptr);
  });
}

void refuse_attachment(World& world, const Step& step) {
  if (!world.reports_errors()) return;
  const Int program = world.object(program_of(step.first)).name;
  const Int shader = world.object(shader_of(step.second)).name;
  const Commands& commands = world.setting.getter->commands;
  const bool is_attached = world.model[program_of(step.first)].holds(shader_of(step.second));
  world.check_errors();
  world.probe.call(is_attached ? commands.attach : commands.detach, program, shader);
  if (!world.probe.errors().any()) inconclusive("a wrong attachment was not refused");
  world.model.refused_command();
}

void link_alike(World& world, const Step& step, Sort sort) {
  const Source source = world.new_source(sort);
  world.link_pair(program_of(step.first), source,
                  sort == Sort::uniform || sort == Sort::varying ? source : world.new_source(sort));
}

void link_wrong_mains(World& world, const Step& step) {
  const Slot program = program_of(step.first);
  if (step.second % 2 == 0)
    return world.link_pair(program, world.new_source(Sort::no_main), world.new_source(Sort::clean));
  link_alike(world, step, Sort::clean);
  world.compile(kThirdShader, world.new_source(Sort::clean));
  world.set_attached(program, kThirdShader, true);
  world.link(program);
}

void link_separably(World& world, const Step& step) {
  if (!is_core_and_has(world, need::pipelines)) return;
  const Slot program = program_of(step.first);
  const Slot alone = shader_of(step.second + 2);
  world.compile(alone, world.new_source(Sort::clean));
  for (const Slot shader : {kVertexShader, kFragmentShader, kThirdShader})
    world.set_attached(program, shader, false);
  world.set_attached(program, alone, true);
  world.link(program);
  world.check_status(program);
  world.toggle_separable(program);
  world.link(program);
}

void link_with_feedback(World& world, const Step& step) {
  if (!is_core_and_has(world, need::transform_feedback)) return;
  const Slot program = program_of(step.first);
  if (!world.model[program].captures_unknown_name) link_alike(world, step, Sort::clean);
  world.toggle_capture(program);
  if (!world.model[program].shaders.empty()) world.link(program);
}

void link_built_ins(World& world, const Step& step) {
  world.probe.require(need::compatibility);
  if (!Glsl(world.probe.context()).in_version(110).is_promised_by(world.probe.context()) &&
      world.probe.context().version > 21)
    skip("needs #version 110");
  const Slot program = program_of(step.first);
  if (step.second % 2 == 0) return link_alike(world, step, Sort::built_ins);
  // A layer that rewrites such a vertex shader is tempted to compile its partner again in the link.
  for (const Slot holder : {kFirstProgram, kSecondProgram})
    world.set_attached(holder, kFragmentShader, false);
  world.erase(kFragmentShader);
  const bool was_compiled = step.second % 4 == 1;
  if (was_compiled) world.compile(kFragmentShader, world.new_source(Sort::clean));
  world.set_source(kFragmentShader,
                   was_compiled ? wrong_source(world, 0) : world.new_source(Sort::clean));
  world.compile(kVertexShader, world.new_source(Sort::built_ins));
  world.set_attached(program, kThirdShader, false);
  for (const Slot shader : {kVertexShader, kFragmentShader})
    world.set_attached(program, shader, true);
  world.link(program);
}

void link_for_back_end(World& world, const Step& step) {
  const bool loops = step.second % 2 == 1;
  world.link_pair(program_of(step.first), world.new_source(loops ? Sort::clean : Sort::oversized),
                  world.new_source(loops ? Sort::looping : Sort::clean));
}

void link_nothing(World& world, const Step& step) {
  const Slot program = program_of(step.first);
  if (step.second % 2 == 0) link_alike(world, step, Sort::clean);
  if (step.second % 4 < 2) link_alike(world, step, Sort::uniform);
  for (const Slot shader : {kVertexShader, kFragmentShader, kThirdShader})
    world.set_attached(program, shader, false);
  world.link(program);
}

void validate_samplers(World& world, const Step& step) {
  const Slot slot = program_of(step.first);
  if (!world.model[slot].has_samplers)
    world.link_pair(slot, world.new_source(Sort::clean), world.new_source(Sort::samplers));
  if (!world.model[slot].has_samplers) return;
  world.check_status(slot);
  for (const bool conflict : {step.second % 2 == 0, step.second % 2 == 1}) {
    world.set_sampler_conflict(slot, conflict);
    if (step.second / 2 % 2 == 1 && !world.model[slot].is_flagged) {
      // It is judged by itself, whichever program is current.
      const Slot other = program_of(step.first + 1);
      if (world.model[other].status != true)
        link_alike(world, {.first = step.first + 1}, Sort::clean);
      world.use(other);
    }
    world.validate(slot);
    if (!conflict) continue;
    World::require(world.probe.expect(
        "program-log.validate.sampler-conflict"_rule, "VALIDATE_STATUS",
        is(query(world.probe, world.object(slot), GL_VALIDATE_STATUS).number(), GL_FALSE)));
    world.check_log(slot);
  }
}

void edit_current(World& world, const Step& step) {
  const Slot program = program_of(step.first);
  link_alike(world, step, Sort::clean);
  world.use(program);
  if (step.second % 3 == 0) world.set_attached(program, kFragmentShader, false);
  if (step.second % 3 == 1) world.compile(kFragmentShader, wrong_source(world, 0));
  world.link(program);
  world.erase(program);
  world.check_all();
  world.use(std::nullopt);
}

void create_program(World& world, const Step& step) {
  const Slot slot = program_of(step.first);
  if (is_core_and_has(world, need::pipelines) && world.free_slot(slot))
    world.create_program(
        slot, step.second % 5 >= 3
                  ? world.new_source(step.second % 5 == 3 ? Sort::no_main : Sort::warning)
                  : either_source(world, step.second));
}

void load_program_binary(World& world, const Step& step) {
  const Slot slot = program_of(step.first);
  if (is_core_and_has(world, need::binaries))
    world.load_binary(slot, step.second % 3 != 0 && world.model[slot].status == true);
}

void validate_pipeline(World& world, const Step& step) {
  if (!is_core_and_has(world, need::pipelines)) return;
  constexpr std::array kOutcomes = {Outcome::failure, Outcome::success, Outcome::other_failure};
  const bool is_bound = step.second / 6 % 2 == 1;
  world.validate_pipeline(kOutcomes[step.second % 3], is_bound);
  world.check_status(kPipelineSlot);
  world.check_log(kPipelineSlot);
  world.validate_pipeline(kOutcomes[(step.second + 1 + step.second / 3 % 2) % 3], is_bound);
}

void generate_pipeline(World& world, const Step& step) {
  if (!is_core_and_has(world, need::pipelines) || !world.free_slot(kPipelineSlot)) return;
  world.reserve_pipeline();
  const Object& pipeline = world.object(kPipelineSlot);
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

void label(World& world, const Step& step) {
  if (!is_core_and_has(world, need::debug_output)) return;
  for (const Slot slot : world.model.existing()) {
    constexpr std::array kNamespaces = {GL_SHADER, GL_PROGRAM, GL_PROGRAM_PIPELINE};
    world.probe.call(gl::ObjectLabel, kNamespaces[static_cast<size_t>(kind_of(slot))],
                     world.object(slot).name, -1, Text(step.second % 2 == 0 ? "first" : "second"));
    // A driver may put a label in its messages, even in those that it already has.
    world.model.rename(slot);
  }
}

void refuse(World& world, const Step& step) {
  if (!world.reports_errors()) return;
  Probe& probe = world.probe;
  const Object& object = world.object(any_of(world, step.first));
  const bool has_other_kind = !object.getter->is_arb() && object.kind() != Kind::pipeline;
  const Object mistaken{has_other_kind ? &other_getter(*object.getter) : object.getter,
                        object.name};
  const Object nothing = never_generated(object);
  world.check_errors();
  World::require(expect_read_refused(probe, kNegativeSize, object, -1) &&
                 expect_query_refused(probe, command_refusal(nothing), nothing) &&
                 expect_refused(probe, command_refusal(nothing), [&] { build(probe, nothing); }));
  if (bad_name_is_specified(probe, *object.getter))
    World::require(expect_read_refused(probe, read_refusal(nothing), nothing));
  if (has_other_kind) {
    World::require(expect_read_refused(probe, kWrongKind, mistaken) &&
                   expect_query_refused(probe, kWrongKind, mistaken) &&
                   expect_refused(probe, kWrongKind, [&] { build(probe, mistaken); }));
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

void read_every_size(World& world, const Step& step) {
  constexpr int kLargest = 90;
  const Slot shader = shader_of(step.first);
  world.compile(shader, step.second % 2 == 0 ? world.new_source(Sort::non_ascii)
                                             : wrong_source(world, step.second));
  const Text log = world.check_log(shader);
  // Each form has its own sizes.
  for (int size = static_cast<int>(step.second / 2 % 2);
       size <= std::min<int64_t>(log.size().value, kLargest); size += 2)
    checked_read(world.probe, world.object(shader), log, size);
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

void change_context(World& world, const Step& step) {
  if (world.setting.context != ContextKind::main) return;
  Probe& probe = world.probe;
  // The current program and the pipeline belong to one context.
  world.use(std::nullopt);
  world.erase(kPipelineSlot);
  world.check_all();
  const auto inputs_of_builds = [&] {
    std::vector<Int> answers;
    for (const Slot slot : world.model.existing()) {
      const GLenum name =
          kind_of(slot) == Kind::shader ? GL_SHADER_SOURCE_LENGTH : GL_ATTACHED_SHADERS;
      answers.push_back(query(probe, world.object(slot), name).number());
    }
    return answers;
  };
  const std::vector<Int> before = inputs_of_builds();
  probe.call(gl::Finish);
  const ContextKind other =
      world.context == ContextKind::main ? ContextKind::sharing : ContextKind::main;
  if (step.second % 2 == 1 && world.reports_errors()) {
    // Each context has its own error flags.
    world.raise_error();
    probe.switch_context(other);
    World::require(probe.expect("error.first-code-kept"_rule,
                                "the errors pending in the other context", none(probe.errors())));
    probe.switch_context(world.context);
    world.check_errors();
  }
  probe.switch_context(world.context = other);
  // Little is promised of what this context sees. Once it has seen everything, the rules hold here.
  probe.attributing_to("shared.log.visible-after-finish"_rule, [&] { world.check_all(); });
  if (!std::ranges::equal(before, inputs_of_builds(), {}, &Int::value, &Int::value))
    inconclusive("the other context does not see the sources and attachments");
}

}  // namespace infolog::search
