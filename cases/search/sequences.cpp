// Sequences of commands on several objects, with the model as their oracle.
#include "cases/checks/refusing.hpp"
#include "cases/search/trial.hpp"
#include "cases/search/world.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

Slot shader_of(unsigned choice) { return static_cast<Slot>(choice % 3); }
Slot program_of(unsigned choice) { return static_cast<Slot>(kFirstProgram + choice % 2); }

/// Any object that there is, or the vertex shader.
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

void compile_seen(World& world, const Step& step) {
  const Slot shader = shader_of(step.first);
  const Source source =
      step.second % 3 == 2 ? wrong_source(world, 0) : world.new_source(Sort::clean);
  const Stage& stage = world.stage_of(shader);
  status(world.probe,
         compile(world.probe, *world.setting.getter, stage, {world.text_of(source, stage)}));
  world.compile(shader, source);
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
  world.look_at_status(slot);
  const bool conflict = step.second % 2 == 0;
  set_sampler_conflict(world.probe, world.object(slot), conflict);
  world.model[slot].has_conflict = conflict;
  world.model.use(slot);
  world.retire();
  world.validate(slot);
  if (!conflict) return;
  World::require(world.probe.expect(
      "program-log.validate.sampler-conflict"_rule, "VALIDATE_STATUS",
      is(query(world.probe, world.object(slot), GL_VALIDATE_STATUS).number(), GL_FALSE)));
  world.look_at_log(slot);
}

/// False with ARB handles, which know nothing of what came later.
bool is_core_with(World& world, const gl::Need& need) {
  world.probe.require(need);
  return !world.setting.getter->is_arb();
}

void create_program(World& world, const Step& step) {
  const Slot slot = program_of(step.first);
  if (!is_core_with(world, need::pipelines) || !world.vacate(slot)) return;
  const Source source = either_source(world, step.second);
  world.put(slot, create_separable(world.probe, *world.setting.getter, kVertex,
                                   {world.text_of(source, kVertex)}));
  world.model.create_program(slot, source);
}

void load_program_binary(World& world, const Step& step) {
  if (!is_core_with(world, need::binaries)) return;
  const Slot slot = program_of(step.first);
  const Binary junk = junk_binary(world.probe);
  const bool is_its_own = step.second % 2 == 1 && world.model[slot].status == true;
  load_binary(world.probe, world.object(slot),
              is_its_own ? binary_of(world.probe, world.object(slot)) : junk);
  world.model.load_binary(slot, is_its_own);
}

void validate_pipeline(World& world, const Step& step) {
  if (!is_core_with(world, need::pipelines)) return;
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
  if (!is_core_with(world, need::pipelines) || !world.vacate(kPipelineSlot)) return;
  const Object pipeline =
      reserve_pipeline(world.probe, world.setting.getter->sibling(Kind::pipeline));
  world.put(kPipelineSlot, pipeline);
  world.model.create(kPipelineSlot);
  query(world.probe, pipeline, step.second % 2 == 0 ? GL_INFO_LOG_LENGTH : GL_VALIDATE_STATUS);
  World::require(world.probe.expect(
      "pipeline-iv.name.never-bound"_rule, "whether it is a pipeline after the query",
      is(world.probe.get(gl::IsProgramPipeline, pipeline.name), GL_TRUE)));
}

void make_crowd(World& world, const Step& step) {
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
  const Text log = world.look_at_log(slot);
  const std::vector<Int>& sizes = world.earlier_sizes;
  const Int base = step.second % 4 == 3 ? Int(step.second / 4 % 9)
                                        : sizes[sizes.size() - 1 - step.second / 12 % sizes.size()];
  checked_read(world.probe, world.object(slot), log, base + step.second % 4 % 3,
               std::array{Length::wanted, Length::null, Length::primed}[step.second / 4 % 3]);
}

/// A driver that builds in the background, or makes its log on demand, has to do so for any read.
void read_unannounced(World& world, const Step& step) {
  const Slot slot = any_of(world, step.first);
  const int size = std::array{kPlainBufferSize, 6, 1}[step.second % 3];
  const Captured first = get_log(world.probe, world.object(slot), Outputs(size), size);
  const Text log = world.look_at_log(slot);
  if (first.terminated().value == 0 || log.size().value >= size) return;
  World::require(world.probe.expect("order.query-waits"_rule, "the log that a first read got",
                                    reads(first.text, log)));
}

void read_elsewhere(World& world, const Step& step) {
  const Slot slot = any_of(world, step.first);
  if (world.setting.context != ContextKind::main || slot == kPipelineSlot) return;
  const Text log = world.look_at_log(slot);
  world.probe.call(gl::Finish);
  world.probe.in_context(ContextKind::sharing, [&] {
    World::require(world.probe.expect("shared.log.visible-after-finish"_rule,
                                      "the log in the other context",
                                      reads(checked_log(world.probe, world.object(slot)), log)));
  });
}

template <const auto& function>
void call_for_no_object(World& world, const Step& /*step*/) {
  world.probe.call(function);
  world.model.other_command(std::nullopt);
}

struct Row {
  StepKind kind;
  void (*run)(World&, const Step&) = nullptr;
  void (*set)(Setting&, Probe&, const Step&) = nullptr;
};

template <ContextKind kind, const gl::Need& need>
void choose_context(Setting& setting, Probe& probe, const Step& /*step*/) {
  probe.require(need);
  setting.context = kind;
}

void choose_stage(Setting& setting, Probe& probe, const Step& step) {
  std::vector<const Stage*> stages;
  for (const Stage& stage : kStages) {
    if (!stage.is_original() && probe.context().has_in_core(stage.need)) stages.push_back(&stage);
  }
  if (stages.empty()) skip("needs a stage besides vertex and fragment");
  setting.third_stage = stages[step.second % stages.size()];
}

constexpr gl::Need kCoreProfile{
    .what = "the core profile", .gl = 32, .also = [](const gl::Capabilities& it) {
      return it.profile == "core";
    }};

using enum Role;
using W = World;
using S = const Step;

// clang-format off
const Row kRows[] = {
    {{"compile_failing", basic, "failed compiles"},
     [](W& w, S& s) { w.compile(shader_of(s.first), wrong_source(w, s.second)); }},
    {{"compile_clean", basic, "clean compiles"},
     [](W& w, S& s) { w.compile(shader_of(s.first), w.new_source(Sort::clean)); }},
    {{"attach", basic, "glAttachShader"},
     [](W& w, S& s) { w.set_attached(program_of(s.first), shader_of(s.second), true); }},
    {{"link", basic, "links of whatever is attached"},
     [](W& w, S& s) { w.link(program_of(s.first)); }},
    {{"link_clean", basic, "links of two clean shaders"},
     [](W& w, S& s) { link_alike(w, s, Sort::clean); }},
    {{"read", basic, "reads of a whole log"},
     [](W& w, S& s) { w.look_at_log(any_of(w, s.second)); }},

    {{"compile_warning", command, "compiles with a warning"},
     [](W& w, S& s) { w.compile(shader_of(s.first), w.new_source(Sort::warning)); }},
    {{"compile_empty", command, "compiles of an empty string"},
     [](W& w, S& s) { w.compile(shader_of(s.first), {Sort::empty}); }},
    {{"compile_seen", command, "compiles of a source that another shader had"}, compile_seen},
    {{"compile_again", command, "compiles with no new source"},
     [](W& w, S& s) { w.compile(shader_of(s.first)); }},
    {{"set_source", command, "new source that is not compiled"},
     [](W& w, S& s) { w.set_source(shader_of(s.first), either_source(w, s.second)); }},
    {{"detach", command, "glDetachShader"},
     [](W& w, S& s) { w.set_attached(program_of(s.first), shader_of(s.second), false); }},
    {{"link_mismatch", command, "links of shaders that disagree on a uniform"},
     [](W& w, S& s) { link_alike(w, s, Sort::uniform); }},
    {{"link_built_ins", command, "links of shaders with built-in varyings"}, link_built_ins},
    {{"link_and_detach", command, "links whose shaders are detached at once"},
     [](W& w, S& s) {
              for (const Sort sort : {Sort::clean, Sort::uniform}) {
         link_alike(w, s, sort);
         w.set_attached(program_of(s.first), kVertexShader, false);
         w.set_attached(program_of(s.first), kFragmentShader, false);
         w.look_at_status(program_of(s.first));
       }
}},
    {{"validate", command, "glValidateProgram"},
     [](W& w, S& s) { w.validate(program_of(s.first)); }},
    {{"validate_samplers", command, "validations with samplers on one unit or on two"},
     validate_samplers},
    {{"use", command, "a change of the current program"},
     [](W& w, S& s) {
       w.use(s.second % 4 == 3 ? std::nullopt : std::optional(program_of(s.first)));
     }},
    {{"delete_shader", command, "glDeleteShader"}, [](W& w, S& s) { w.erase(shader_of(s.first)); }},
    {{"delete_program", command, "glDeleteProgram"},
     [](W& w, S& s) { w.erase(program_of(s.first)); }},
    {{"create_program", command, "glCreateShaderProgramv"}, create_program},
    {{"load_binary", command, "glProgramBinary"}, load_program_binary},
    {{"validate_pipeline", command, "validations of a pipeline"}, validate_pipeline},
    {{"generate_pipeline", command, "pipelines that a query brings into being"}, generate_pipeline},
    {{"crowd", command, "many more objects"}, make_crowd},
    {{"refuse", command, "calls that are refused"}, refuse},
    {{"finish", command, "glFinish"}, call_for_no_object<gl::Finish>},
    {{"flush", command, "glFlush"}, call_for_no_object<gl::Flush>},
    {{"release_compiler", command, "glReleaseShaderCompiler"},
     [](W& w, S& s) {
       w.probe.require(need::es2_commands);
       call_for_no_object<gl::ReleaseShaderCompiler>(w, s);
     }},

    {{"status", look, "status queries"},
     [](W& w, S& s) { w.look_at_status(any_of(w, s.first)); }},
    {{"length", look, "length queries with no read after them"},
     [](W& w, S& s) { query(w.probe, w.object(any_of(w, s.first)), GL_INFO_LOG_LENGTH); }},
    {{"read_sized", look, "reads whose sizes are those of earlier logs"}, read_sized},
    {{"read_unannounced", look, "reads with no query before them"}, read_unannounced},
    {{"read_elsewhere", look, "reads in a sharing context"}, read_elsewhere},
    {{"watched", look, "a look at every object after each step"}, nullptr,
     [](Setting& it, Probe&, S&) { it.looks_after_each_step = true; }},

    {{"arb", setting, "the entry points of ARB_shader_objects"}, nullptr,
     [](Setting& it, Probe& probe, S&) {
       probe.require(need::arb_objects);
       it.getter = &getter_with(kArbShader);
     }},
    {{"other_stage", setting, "a shader of a later stage"}, nullptr, choose_stage},
    {{"debug_context", setting, "a debug context"}, nullptr,
     choose_context<ContextKind::debug, need::debug_output>},
    {{"no_error_context", setting, "a no-error context"}, nullptr,
     choose_context<ContextKind::no_error, need::no_error_mode>},
    {{"robust_context", setting, "a robust context"}, nullptr,
     choose_context<ContextKind::robust, need::robustness>},
    {{"forward_context", setting, "a forward-compatible context"}, nullptr,
     choose_context<ContextKind::forward_compatible, kCoreProfile>},
    {{"twin_contexts", setting, "two unshared contexts whose objects have the same names"}, nullptr,
     choose_context<ContextKind::twin, kAnyContext>},
};
// clang-format on

void play(Probe& probe, const Steps& steps) {
  Setting chosen;
  for (const Step& step : steps) {
    if (const auto set = kRows[step.kind].set) set(chosen, probe, step);
  }
  if (chosen.getter->is_arb()) chosen.third_stage = &kVertex;

  // New contexts that get the same commands give out the same names.
  std::vector<std::pair<ContextKind, World>> worlds;
  if (chosen.context == ContextKind::twin) {
    for (const ContextKind kind : {ContextKind::unshared, ContextKind::twin})
      probe.destroy_context(kind);
    worlds.emplace_back(ContextKind::unshared, World(probe, chosen));
  }
  worlds.emplace_back(chosen.context, World(probe, chosen));
  const auto in_each_world = [&](const auto& body) {
    for (auto& [kind, world] : worlds) {
      probe.switch_context(kind);
      body(world);
    }
  };
  in_each_world([&](World&) { probe.forget_errors(); });
  for (const Step& step : steps) {
    const auto run = kRows[step.kind].run;
    if (run == nullptr) continue;
    in_each_world([&](World& world) { run(world, step); });
    if (chosen.looks_after_each_step) in_each_world(std::mem_fn(&World::look_at_all));
  }
  in_each_world(std::mem_fn(&World::look_at_all));
}

}  // namespace

const Generator& sequences() {
  static const Generator generator = [] {
    Generator made{
        .name = "sequence",
        .most_kinds = 7,
        .most_steps = 40,
        .names_last_command = true,
        .rules = {"shader-log.compile.overwrites"_rule, "shader-log.compile.status"_rule,
                  "shader-log.compile.per-object"_rule, "shader-log.other-commands.log-kept"_rule,
                  "shader-log.source.status-kept"_rule, "program-log.link.status"_rule,
                  "any-log.truncation.no-overrun"_rule, "pipeline-iv.name.never-bound"_rule},
        .play = play};
    for (const Row& row : kRows) made.kinds.push_back(row.kind);
    return made;
  }();
  return generator;
}

}  // namespace infolog::search
