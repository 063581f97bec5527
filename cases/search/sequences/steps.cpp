// The steps that compile, link, load and validate.
#include "cases/search/sequences/steps.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

}  // namespace

bool is_core_and_has(World& world, const gl::Need& need) {
  world.probe.require(need);
  return !world.setting.getter->is_arb();
}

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
         compile(world.probe, *world.setting.getter, stage, world.strings_of(source, stage)));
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

void link_alike(World& world, const Step& step, Sort sort) {
  const Source source = world.new_source(sort);
  world.link_pair(program_of(step.first), source,
                  sort == Sort::uniform || sort == Sort::varying ? source : world.new_source(sort));
}

void link_wrong_mains(World& world, const Step& step) {
  const Slot program = program_of(step.first);
  // The last form has one main function, but only if the shader that failed is passed over.
  const Sort first = std::array{Sort::no_main, Sort::clean, Sort::directive}[step.second % 3];
  world.link_pair(program, world.new_source(first), world.new_source(Sort::clean));
  if (first == Sort::no_main) return;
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
  world.set_separable(program, !world.model[program].is_separable);
  world.link(program);
}

void link_with_feedback(World& world, const Step& step) {
  if (!is_core_and_has(world, need::transform_feedback)) return;
  const Slot program = program_of(step.first);
  const bool captures = world.model[program].capture == Capture::unknown_name;
  if (!captures) link_alike(world, step, Sort::clean);
  world.set_capture(program, captures ? Capture::nothing : Capture::unknown_name);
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

void link_cached(World& world, const Step& step) {
  const Slot program = program_of(step.first);
  const Slot shader = shader_of(step.second % 2);
  link_alike(world, step, Sort::clean);
  world.check_status(program);
  const Source source = world.model[shader].source;
  for (const Slot holder : {kFirstProgram, kSecondProgram})
    world.set_attached(holder, shader, false);
  world.erase(shader);
  world.set_source(shader, source);
  if (step.second % 3 == 2) world.compile(shader);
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
    // It is judged as it was then, however late the question comes.
    if (step.second % 3 == 2) world.set_sampler_conflict(slot, false);
    world.check_status(slot);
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
  const Slot slot = program_of(step.first + (world.model.is_held(program_of(step.first)) ? 1 : 0));
  if (!is_core_and_has(world, need::pipelines) || !world.free_slot(slot)) return;
  world.create_program(slot,
                       step.second % 5 >= 3
                           ? world.new_source(step.second % 5 == 3 ? Sort::no_main : Sort::warning)
                           : either_source(world, step.second));
  if (step.second % 6 != 0) return;
  // It is separable even if its source did not compile.
  world.check_all();
  world.compile(kVertexShader, world.new_source(Sort::clean));
  world.set_attached(slot, kVertexShader, true);
  world.link(slot);
}

void load_program_binary(World& world, const Step& step) {
  const Slot slot = program_of(step.first);
  if (!is_core_and_has(world, need::binaries)) return;
  const bool is_its_own = step.second % 3 != 0;
  if (is_its_own && world.model[slot].status != true) link_alike(world, step, Sort::clean);
  world.load_binary(slot, is_its_own && world.model[slot].status == true);
}

}  // namespace infolog::search
