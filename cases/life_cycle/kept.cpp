// Commands that do not build an object leave its log unchanged.
#include "cases/checks/reading.hpp"
#include "cases/families.hpp"
#include "cases/life_cycle/keeping.hpp"

namespace infolog {
namespace {

void give_new_source(Probe& probe, Object& shader) {
  arrange(probe, shader, Outcome::success, probe.unique_word());
}

void attach_and_detach(Probe& probe, Object& shader) {
  Object program = create(probe, shader.getter->sibling(Kind::program));
  attach(probe, program, shader);
  detach_all(probe, program);
}

void link_into_program(Probe& probe, Object& shader) {
  status(probe, link_with_partner(probe, shader, Glsl(probe.context())));
}

void flag_for_deletion(Probe& probe, Object& shader) {
  Object program = create(probe, shader.getter->sibling(Kind::program));
  attach(probe, program, shader);
  destroy(probe, shader);
}

void release_compiler(Probe& probe, Object& /*object*/) { probe.call(gl::ReleaseShaderCompiler); }

Logged with_warning(Probe& probe, const Getter& getter) {
  Object shader =
      compile(probe, getter, kVertex, {warning_source(Glsl(probe.context()), probe.unique_word())});
  Text log = checked_log(probe, shader);
  if (log.empty()) inconclusive("the compiler gave no warning");
  return {std::move(shader), std::move(log)};
}

Object shader_of(const Object& program) {
  if (program.parts.empty()) inconclusive("only a program without shaders has a log");
  return {&program.getter->sibling(Kind::shader), program.parts.front()};
}

void recompile_shader(Probe& probe, Object& program) {
  Object shader = shader_of(program);
  rebuild(probe, shader, Outcome::success);
}

void attach_shader(Probe& probe, Object& program) {
  detach_all(probe, program);
  attach(probe, program, create(probe, program.getter->sibling(Kind::shader)));
}

void delete_shaders(Probe& probe, Object& program) {
  destroy(probe, shader_of(program));
  detach_all(probe, program);
}

template <Outcome first, Outcome second>
void source_keeps_status(Probe& probe, const Getter& getter) {
  Object shader = built(probe, getter, first);
  const Int before = status(probe, shader);
  arrange(probe, shader, second, probe.unique_word());
  probe.expect("shader-log.source.status-kept"_rule, "COMPILE_STATUS after new source",
               is(status(probe, shader), before));
}

/// A driver that compiles only when first asked must still use the source it was told to compile.
void compile_ignores_later_source(Probe& probe, const Getter& getter) {
  Object shader = built(probe, getter, Outcome::success);
  const std::string word = probe.unique_word();
  arrange(probe, shader, Outcome::failure, word);
  probe.expect("shader-log.source.log-kept"_rule, "the log after new source",
               omits(checked_log(probe, shader), word));
  probe.expect("shader-log.source.status-kept"_rule, "COMPILE_STATUS after new source",
               is(status(probe, shader), GL_TRUE));
}

}  // namespace

void add_kept_cases(Catalog& catalog) {
  using enum Outcome;

  const Rules shader = {"shader-log.other-commands.log-kept"_rule};
  const Rules program = {"program-log.shader-edits.log-kept"_rule};
  catalog.family("kept", keeps_log)
      .add({
          {{"new_source",
            "The log stays as it is when the shader gets new source.",
            {"shader-log.source.log-kept"_rule},
            kShaders},
           give_new_source},
          {{"attach_detach", "The log stays as it is when the shader is attached and detached.",
            shader, kShaders},
           attach_and_detach},
          {{"failed_link", "The log stays as it is when the shader is part of a failed link.",
            shader, kShaders},
           link_into_program},
          {.description =
               {"good_link",
                "The log stays as it is when a shader with a warning is part of a good link.",
                shader, kShaders},
           .disturb = link_into_program,
           .subject = with_warning},
          {{"flagged", "The log stays as it is when the shader is flagged for deletion.", shader,
            kShaders},
           flag_for_deletion},
          {{"compiler_released",
            "The log stays as it is when the compiler is released.",
            shader,
            kShader,
            {need::es2_commands}},
           release_compiler},
          {{"shader_recompiled",
            "The log stays as it is when one of the program's shaders is compiled anew.", program,
            kPrograms},
           recompile_shader},
          {{"shaders_swapped",
            "The log stays as it is when the program's shaders are detached, and another attached.",
            program, kPrograms},
           attach_shader},
          {{"shaders_deleted",
            "The log stays as it is when one of the program's shaders is deleted.", program,
            kPrograms},
           delete_shaders},
      });
  const Rules status = {"shader-log.source.status-kept"_rule};
  catalog.family("kept").add({
      {{"status_true", "A compiled shader stays compiled when it gets bad source.", status,
        kShaders},
       source_keeps_status<success, failure>},
      {{"status_false", "A failed shader stays failed when it gets good source.", status, kShaders},
       source_keeps_status<failure, success>},
      {{"source_before_query",
        "New source that arrives before any query does not change the compile.", status, kShaders},
       compile_ignores_later_source},
  });
}

}  // namespace infolog
