// The rules of reading hold in whatever state an object is.
#include "cases/checks/compiling.hpp"
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"
#include "cases/reading/any_state.hpp"

namespace infolog {
namespace {

struct State {
  Description description;
  Object (*make)(Probe&, const Getter&);
};

void reads_in_state(Probe& probe, const Getter& getter, const State& row) {
  check_reads_in_state(probe, row.make(probe, getter));
}

Object fresh(Probe& probe, const Getter& getter) { return create(probe, getter); }

Object prepared(Probe& probe, const Getter& getter) {
  Object object = create(probe, getter);
  arrange(probe, object, Outcome::failure, probe.unique_word());
  return object;
}

template <Outcome outcome>
Object after(Probe& probe, const Getter& getter) {
  Object object = create(probe, getter);
  arrange(probe, object, outcome, probe.unique_word());
  probe.clear_errors();
  build(probe, object);
  probe.expect("error.failure-is-not-gl-error"_rule, "the error from a build",
               none(probe.errors()));
  return object;
}

/// A shader without source, a program without shaders, a pipeline without stages.
template <void (*command)(Probe&, const Object&)>
Object bare_after(Probe& probe, const Getter& getter) {
  Object object = create(probe, getter);
  probe.clear_errors();
  command(probe, object);
  probe.expect("error.failure-is-not-gl-error"_rule, "the error from a command on a bare object",
               none(probe.errors()));
  return object;
}

Object with_warning(Probe& probe, const Getter& getter) {
  const Text source = warning_source(Glsl(probe.context()), probe.unique_word());
  if (getter.kind == Kind::shader) return compile(probe, getter, kVertex, {source});
  probe.require(need::pipelines);
  return create_separable(probe, getter, kVertex, {source});
}

Object with_many_lines(Probe& probe, const Getter& getter) {
  std::string statements;
  for (int i = 0; i < 5; ++i) statements += probe.unique_word() + " = true;\n";
  return compile(probe, getter, kVertex, {Glsl(probe.context()).shader("", statements)});
}

Object quoting_or_skip(Probe& probe, const Getter& getter, const std::string& message) {
  const std::optional<Object> object = object_quoting(probe, getter, probe.unique_word() + message);
  if (!object) skip("needs glCreateShaderProgramv");
  return *object;
}

Object with_percent_signs(Probe& probe, const Getter& getter) {
  return quoting_or_skip(probe, getter, " %d %% %s %x 100%");
}

Object with_other_bytes(Probe& probe, const Getter& getter) {
  return quoting_or_skip(probe, getter, " \xC3\xA9\t\xE2\x82\xAC \xFF \xF0\x9F\x99\x82");
}

Object attached(Probe& probe, const Getter& getter) {
  Object shader = object_with_log(probe, getter).object;
  link(probe, getter, {shader});
  return shader;
}

Object linked_in(Probe& probe, const Getter& getter) {
  Object shader = with_warning(probe, getter);
  link_with_partner(probe, shader, Glsl(probe.context()));
  return shader;
}

Object flagged(Probe& probe, const Getter& getter) {
  Object shader = attached(probe, getter);
  destroy(probe, shader);
  return shader;
}

template <bool conflict>
Object validated(Probe& probe, const Getter& getter) {
  Object program = sampler_program(probe, getter);
  set_sampler_conflict(probe, program, conflict);
  probe.clear_errors();
  validate(probe, program);
  probe.expect("error.failure-is-not-gl-error"_rule, "the error from a validation",
               none(probe.errors()));
  return program;
}

Object flagged_while_current(Probe& probe, const Getter& getter) {
  Object program = validated<true>(probe, getter);
  destroy(probe, program);
  return program;
}

Object validated_unlinked(Probe& probe, const Getter& getter) {
  Object program = built(probe, getter, Outcome::failure);
  validate(probe, program);
  return program;
}

Object current_then_failed(Probe& probe, const Getter& getter) {
  Object object = built(probe, getter, Outcome::success);
  use(probe, object);
  rebuild(probe, object, Outcome::failure);
  return object;
}

Object beside_current_program(Probe& probe, const Getter& getter) {
  use(probe, built(probe, getter.sibling(Kind::program), Outcome::success));
  return object_with_log(probe, getter).object;
}

/// Some GL queries write to a bound pack buffer instead of their pointer. Log getters must not.
Object beside_pack_buffer(Probe& probe, const Getter& getter) {
  Object object = object_with_log(probe, getter).object;
  bind_new_buffer(probe, GL_PIXEL_PACK_BUFFER);
  return object;
}

constexpr gl::Need kPackBuffers{"OpenGL 2.1 or OpenGL ES 3.0", 21, 30};

Object created_directly(Probe& probe, const Getter& getter) {
  return reserve_pipeline(probe, getter, gl::CreateProgramPipelines);
}

}  // namespace

void add_state_cases(Catalog& catalog) {
  const Rules reading = with_truncation_rules(
      {"any-log.read.no-error"_rule, "any-log.read.complete"_rule,
       "any-log.length.includes-nul"_rule, "any-log.bufsize-negative.invalid-value"_rule});
  Rules building = reading;
  building.insert(building.begin() + 1, "error.failure-is-not-gl-error"_rule);
  catalog.family("state", reads_in_state)
      .add({
          {{"new", "A log is read correctly when nothing was done to its object yet.", reading},
           fresh},
          {{"prepared",
            "A log is read correctly when its object has source, shaders or stages, but was never "
            "built.",
            reading},
           prepared},
          {{"succeeded", "A log is read correctly when its object's build succeeded.", building},
           after<Outcome::success>},
          {{"failed", "A log is read correctly when its object's build failed.", building},
           after<Outcome::failure>},
          {{"failed_otherwise",
            "A log is read correctly when its object's build failed at a later step.", building},
           after<Outcome::other_failure>},
          {{"built_bare", "A log is read correctly when its object was built with nothing in it.",
            building},
           bare_after<build>},
          {{"validated_bare",
            "A log is read correctly when its object was validated without a link.", building,
            kPrograms},
           bare_after<validate>},
          {{"warned", "A log is read correctly when its object's build succeeded with a warning.",
            reading, kShaders | kProgram},
           with_warning},
          {{"many_lines", "A log is read correctly when it has several messages.", reading,
            kShaders},
           with_many_lines},
          {{"percent_signs", "A log is read correctly when it looks like a printf format.", reading,
            kShaders | kProgram},
           with_percent_signs},
          {{"other_bytes", "A log is read correctly when it may quote bytes that are not ASCII.",
            reading, kShaders | kProgram},
           with_other_bytes},
          {{"attached",
            "A log is read correctly when its object is attached to a program that failed to link.",
            reading, kShaders},
           attached},
          {{"linked_in", "A log is read correctly when its object is part of a linked program.",
            reading, kShaders},
           linked_in},
          {{"flagged",
            "A log is read correctly when its object is attached, and flagged for deletion.",
            reading, kShaders},
           flagged},
          {{"validated", "A log is read correctly when its object is current, and was validated.",
            building, kPrograms},
           validated<false>},
          {{"invalid", "A log is read correctly when its object is current, and failed validation.",
            building, kPrograms},
           validated<true>},
          {{"flagged_current",
            "A log is read correctly when its object is current, and flagged for deletion.",
            reading, kPrograms},
           flagged_while_current},
          {{"validated_unlinked",
            "A log is read correctly when its object was validated after a failed link.", reading,
            kPrograms},
           validated_unlinked},
          {{"current_then_failed",
            "A log is read correctly when its object failed a build while in use.", reading,
            kPrograms | kPipelines},
           current_then_failed},
          {{"beside_current_program", "A log is read correctly when some other program is current.",
            reading},
           beside_current_program},
          {{"beside_pack_buffer",
            "A log is read correctly while a pixel pack buffer is bound.",
            reading,
            kEvery,
            {kPackBuffers}},
           beside_pack_buffer},
          {{"created_directly",
            "A log is read correctly when its object came from glCreateProgramPipelines.",
            reading,
            kPipeline,
            {need::direct_state_access}},
           created_directly},
      });
}

}  // namespace infolog
