// Sequences of commands on several objects, with the model as their oracle.
#include <list>

#include "cases/search/sequences/steps.hpp"
#include "cases/search/special_contexts.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

constexpr std::array kTwins = {ContextKind::unshared, ContextKind::twin};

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

template <const SpecialContext& context>
void choose_context(Setting& setting, Probe& probe, const Step& /*step*/) {
  probe.require(context.need);
  setting.context = context.kind;
}

void compile_plainly(World& world, const Step& step, bool fails) {
  world.compile(shader_of(step.first), fails != world.is_contrary ? wrong_source(world, step.second)
                                                                  : world.new_source(Sort::clean));
}

void watch(Setting& setting, Probe& /*probe*/, const Step& step) {
  using enum FirstLook;
  setting.checks_after_each_step = true;
  setting.first_look = std::array<std::optional<FirstLook>, 5>{
      std::nullopt, log, float_length, completion, cut_log}[step.second % 5];
}

using enum Role;
using W = World;
using S = const Step;

// clang-format off
const Row kRows[] = {
    {{"compile_failing", basic, "failed compiles"},
     [](W& w, S& s) { compile_plainly(w, s, true); }},
    {{"compile_clean", basic, "clean compiles"},
     [](W& w, S& s) { compile_plainly(w, s, false); }},
    {{"attach", basic, "glAttachShader"},
     [](W& w, S& s) { w.set_attached(program_of(s.first), shader_of(s.second), true); }},
    {{"link", basic, "links of whatever is attached"},
     [](W& w, S& s) {
       if (!w.model[program_of(s.first)].shaders.empty()) w.link(program_of(s.first));
     }},
    {{"link_clean", basic, "links of two clean shaders"},
     [](W& w, S& s) { link_alike(w, s, w.is_contrary ? Sort::uniform : Sort::clean); }},
    {{"read", basic, "reads of a whole log"},
     [](W& w, S& s) { w.check_log(any_of(w, s.second)); }},

    {{"compile_warning", command, "compiles with a warning"},
     [](W& w, S& s) { w.compile(shader_of(s.first), w.new_source(Sort::warning)); }},
    {{"compile_empty", command, "compiles of an empty string"},
     [](W& w, S& s) { w.compile(shader_of(s.first), {Sort::empty}); }},
    {{"compile_no_strings", command, "compiles of a source of no strings"},
     [](W& w, S& s) { w.compile(shader_of(s.first), {Sort::no_strings}); }},
    {{"compile_cached", command, "compiles of a source that another shader had"}, compile_cached},
    {{"compile_earlier", command, "compiles that return to an earlier source"}, compile_earlier},
    {{"compile_two_stages", hazard, "compiles of one source in two stages"},
     compile_in_two_stages},
    {{"compile_again", command, "compiles with no new source"},
     [](W& w, S& s) { w.compile(shader_of(s.first)); }},
    {{"compile_include", command, "glCompileShaderIncludeARB"}, compile_with_includes},
    {{"set_source", command, "new source that is not compiled"},
     [](W& w, S& s) { w.set_source(shader_of(s.first), either_source(w, s.second)); }},
    {{"detach", command, "glDetachShader"},
     [](W& w, S& s) { w.set_attached(program_of(s.first), shader_of(s.second), false); }},
    {{"link_mismatch", command, "links of shaders that disagree on a uniform"},
     [](W& w, S& s) { link_alike(w, s, Sort::uniform); }},
    {{"link_varyings", command, "links of shaders that disagree on a varying"},
     [](W& w, S& s) { link_alike(w, s, Sort::varying); }},
    {{"link_separably", command, "links that differ only in being separable"}, link_separably},
    {{"link_feedback", command, "links that differ only in their transform feedback"},
     link_with_feedback},
    {{"link_mains", command, "links of a stage with no main function, or two"}, link_wrong_mains},
    {{"link_cached", command, "links of sources that were linked before"}, link_cached},
    {{"link_built_ins", command, "links of shaders with built-in varyings"}, link_built_ins},
    {{"link_oversized", command, "links of shaders that ask too much of a back end"},
     link_for_back_end},
    {{"link_and_detach", command, "links whose shaders are detached at once"},
     [](W& w, S& s) {
       for (const Sort sort : {Sort::clean, Sort::uniform}) {
         link_alike(w, s, sort);
         w.set_attached(program_of(s.first), kVertexShader, false);
         w.set_attached(program_of(s.first), kFragmentShader, false);
         if (s.second % 2 == 1) w.validate(program_of(s.first));
         w.check_status(program_of(s.first));
       }
     }},
    {{"link_nothing", hazard, "links of a program without shaders"}, link_nothing},
    {{"validate", command, "glValidateProgram"},
     [](W& w, S& s) { w.validate(program_of(s.first)); }},
    {{"validate_samplers", command, "validations with samplers on one unit or on two"},
     validate_samplers},
    {{"use", command, "a change of the current program"},
     [](W& w, S& s) {
       w.use(s.second % 4 == 3 ? std::nullopt : std::optional(program_of(s.first)));
     }},
    {{"edit_current", command, "changes to the current program", "use"}, edit_current},
    {{"delete_shader", command, "glDeleteShader"}, [](W& w, S& s) { w.erase(shader_of(s.first)); }},
    {{"delete_program", command, "glDeleteProgram"},
     [](W& w, S& s) { w.erase(program_of(s.first)); }},
    {{"create_program", command, "glCreateShaderProgramv"}, create_program},
    {{"load_binary", command, "glProgramBinary"}, load_program_binary},
    {{"validate_pipeline", command, "validations of a pipeline"}, validate_pipeline},
    {{"generate_pipeline", command, "pipelines that a query brings into being"}, generate_pipeline},
    {{"use_stages", command, "programs that are put in a pipeline"}, use_stages},
    {{"edit_stages", command, "changes to a pipeline's programs", "use_stages"}, edit_stages},
    {{"delete_pipeline", command, "glDeleteProgramPipelines"},
     [](W& w, S& s) {
       use_stages(w, s);
       w.erase(pipeline_of(s.first / 2));
     }},
    {{"bind_buffers", command, "buffers that are bound to many targets"}, bind_buffers},
    {{"during_feedback", command, "transform feedback that is active"}, during_feedback},
    {{"many_objects", command, "many more objects"}, create_many_objects},
    {{"label", command, "glObjectLabel"}, label},
    {{"refuse", command, "calls that are refused"}, refuse},
    {{"refuse_command", command, "other commands that are refused"}, refuse_command},
    {{"refuse_attachment", command, "attachments that are refused"}, refuse_attachment},
    {{.name = "pending_error", .role = command, .about = "commands while an error is pending",
      .hides_errors = true},
     [](W& w, S&) { if (w.reports_errors()) w.raise_error(); }},
    {{"change_context", command, "commands from two contexts of a share group"}, change_context},
    {{"finish", command, "glFinish"}, call_for_no_object<gl::Finish>},
    {{"flush", command, "glFlush"}, call_for_no_object<gl::Flush>},
    {{"release_compiler", command, "glReleaseShaderCompiler"},
     [](W& w, S& s) {
       w.probe.require(need::es2_commands);
       call_for_no_object<gl::ReleaseShaderCompiler>(w, s);
     }},

    {{"status", look, "status queries"},
     [](W& w, S& s) { w.check_status(any_of(w, s.first)); }},
    {{"length", look, "length queries with no read after them"},
     [](W& w, S& s) { query(w.probe, w.object(any_of(w, s.first)), GL_INFO_LOG_LENGTH); }},
    {{"read_sized", look, "reads whose sizes are those of earlier logs"}, read_sized},
    {{"read_every_size", look, "reads of every size, of text that need not be ASCII"},
     read_every_size},
    {{"read_every_way", look, "reads that are whole, cut, and without a length"},
     [](W& w, S& s) {
       const Slot slot = any_of(w, s.second);
       w.check_log(slot);
       check_every_read(w.probe, w.object(slot));
     }},
    {{"read_without_query", look, "reads with no query before them"}, read_without_query},
    {{"watched", look, "a check of every object after each step"}, nullptr, watch},

    {{"arb", setting, "the entry points of ARB_shader_objects"}, nullptr,
     [](Setting& it, Probe& probe, S&) {
       probe.require(need::arb_objects);
       it.getter = &getter_with(kArbShader);
     }},
    {{"other_stage", setting, "a shader of a later stage"}, nullptr,
     [](Setting& it, Probe& probe, S& s) { it.third_stage = &later_stage(probe, s.second); }},
    {{"debug_context", setting, "a debug context"}, nullptr,
     [](Setting& it, Probe& probe, S& s) {
       choose_context<kDebugContext>(it, probe, s);
       it.has_debug_callback = s.second % 4 != 3;
     }},
    {{"no_error_context", setting, "a no-error context"}, nullptr,
     choose_context<kNoErrorContext>},
    {{"robust_context", setting, "a robust context"}, nullptr,
     choose_context<kRobustContext>},
    {{"forward_context", setting, "a forward-compatible context"}, nullptr,
     choose_context<kForwardContext>},
    {{"taking_turns", setting, "two contexts of a share group that take turns"}, nullptr,
     [](Setting& it, Probe&, S&) { it.changes_context_after_each_step = true; }},
    {{"twin_contexts", setting, "two unshared contexts whose objects have the same names"}, nullptr,
     [](Setting& it, Probe&, S&) { it.context = ContextKind::twin; }},
};
// clang-format on

void install_debug_callback(Probe& probe) {
  probe.call(gl::DebugMessageCallback, Pointer::debug_callback(), nullptr);
  probe.on_exit(Probe::Sharing::local,
                [&probe] { probe.call(gl::DebugMessageCallback, nullptr, nullptr); });
}

/// Contexts that get the same commands give out the same names. They are dear to make, so they are
/// made anew only once they are out of step.
void align_twins(Probe& probe) {
  std::set<int64_t> names;
  for (const ContextKind kind : kTwins) {
    probe.switch_context(kind);
    const Object shader = create(probe, getter_with(kShader));
    names.insert(shader.name.value);
    destroy(probe, shader);
  }
  if (names.size() == 1) return;
  probe.switch_context(ContextKind::main);
  for (const ContextKind kind : kTwins) probe.destroy_context(kind);
}

void play(Probe& probe, const Steps& steps) {
  Setting chosen;
  for (const Step& step : steps) {
    if (const auto set = kRows[step.kind].set) set(chosen, probe, step);
  }
  if (chosen.getter->is_arb()) chosen.third_stage = &kVertex;

  std::list<World> worlds;
  if (chosen.context == ContextKind::twin) {
    align_twins(probe);
    worlds.emplace_back(probe, chosen, ContextKind::unshared);
  }
  worlds.emplace_back(probe, chosen, chosen.context);
  worlds.back().is_contrary = worlds.size() > 1;
  const auto in_each_world = [&](const auto& body) {
    for (World& world : worlds) {
      probe.switch_context(world.context);
      body(world);
    }
  };
  in_each_world([&](World&) { probe.clear_errors(); });
  if (chosen.has_debug_callback && chosen.context == ContextKind::debug)
    install_debug_callback(probe);
  for (const Step& step : steps) {
    const auto run = kRows[step.kind].run;
    if (run == nullptr) continue;
    in_each_world([&](World& world) { run(world, step); });
    // A check would take away the error that the next step is to find pending.
    if (chosen.checks_after_each_step && !kRows[step.kind].kind.hides_errors)
      in_each_world(std::mem_fn(&World::check_all));
    if (chosen.changes_context_after_each_step) change_context(worlds.back(), {});
  }
  in_each_world(std::mem_fn(&World::check_all));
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
                  "program-log.link.uncompiled-shader"_rule, "program-binary.load.updates-log"_rule,
                  "glsl.error-directive.text-in-log"_rule, "any-log.truncation.no-overrun"_rule,
                  "pipeline-iv.name.never-bound"_rule, "program-log.validate.status"_rule,
                  "pipeline-log.validate.status"_rule, "error.state-untouched"_rule,
                  "order.query-waits"_rule},
        .play = play};
    for (const Row& row : kRows) made.kinds.push_back(row.kind);
    // Harm that a trial has done to its objects may show only once they are built or deleted.
    for (const char* kind : {"link", "compile_failing", "link", "delete_program", "delete_shader"})
      made.ending.push_back({made.kind_named(kind)});
    return made;
  }();
  return generator;
}

}  // namespace infolog::search
