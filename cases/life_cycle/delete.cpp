// When a deleted object stops existing, and what its log holds until then.
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void expect_flagged(Probe& probe, const Rule& rule, const Logged& logged) {
  const Object& object = logged.object;
  if (!object.getter->is_arb()) {
    probe.expect(rule, "whether the flagged object exists", is(exists(probe, object), GL_TRUE));
  }
  probe.expect(rule, "DELETE_STATUS", is(query(probe, object, GL_DELETE_STATUS).number(), GL_TRUE));
  probe.attributing_to(rule, [&] {
    const Text log = check_every_read(probe, object);
    // No clause says that a flagged shader keeps its log, so an emptied log is only a warning.
    const bool may_differ = object.kind() == Kind::shader && log.empty();
    probe.expect(may_differ ? "shader-log.other-commands.log-kept"_rule : rule,
                 "the flagged object's log", reads(log, logged.log));
  });
}

void is_deleted_at_once(Probe& probe, const Getter& getter) {
  const Rule& rule = getter.kind == Kind::shader ? "shader-log.delete.unattached"_rule
                                                 : "program-log.delete.unused"_rule;
  for (const Outcome outcome : {Outcome::failure, Outcome::success}) {
    const Object object = built(probe, getter, outcome);
    checked_log(probe, object);
    destroy(probe, object);
    expect_gone(probe, rule, object);
  }
}

struct FlaggedShader {
  Logged shader;
  std::vector<Object> programs;
};

FlaggedShader flag_shader(Probe& probe, const Getter& getter, int programs) {
  FlaggedShader flagged{failed_object(probe, getter), {}};
  check_every_read(probe, flagged.shader.object);
  for (int i = 0; i < programs; ++i) {
    attach(probe, flagged.programs.emplace_back(create(probe, getter.sibling(Kind::program))),
           flagged.shader.object);
  }
  destroy(probe, flagged.shader.object);
  return flagged;
}

void stays_while_attached(Probe& probe, const Getter& getter) {
  expect_flagged(probe, "shader-log.delete.attached"_rule, flag_shader(probe, getter, 1).shader);
}

void compiles_while_flagged(Probe& probe, const Getter& getter) {
  Logged shader = flag_shader(probe, getter, 1).shader;
  probe.attributing_to("shader-log.delete.attached"_rule, [&] {
    const std::string word = rebuild(probe, shader.object, Outcome::failure);
    if (defers_error_to_link(probe, getter)) {
      inconclusive("the compiler leaves this mistake to the link");
    }
    probe.expect("glsl.error-directive.text-in-log"_rule, "the log",
                 mentions(checked_log(probe, shader.object), word));
  });
}

void is_deleted_by_last_detach(Probe& probe, const Getter& getter) {
  auto [shader, programs] = flag_shader(probe, getter, 2);
  const Rule& rule = "shader-log.delete.last-detach"_rule;
  detach_all(probe, programs[0]);
  expect_flagged(probe, rule, shader);
  detach_all(probe, programs[1]);
  expect_gone(probe, rule, shader.object);
}

void is_deleted_with_its_program(Probe& probe, const Getter& getter) {
  const auto [shader, programs] = flag_shader(probe, getter, 1);
  destroy(probe, programs[0]);
  expect_gone(probe, "shader-log.delete.last-detach"_rule, shader.object);
}

/// A linked program, with text in its log if a failed validation leaves any.
Logged usable_program(Probe& probe, const Getter& getter) {
  Object program = sampler_program(probe, getter);
  set_sampler_conflict(probe, program, true);
  validate(probe, program);
  Text log = check_every_read(probe, program);
  return {std::move(program), std::move(log)};
}

void stays_while_current(Probe& probe, const Getter& getter) {
  const Logged program = usable_program(probe, getter);
  destroy(probe, program.object);
  expect_flagged(probe, "program-log.delete.in-use"_rule, program);
  unuse(probe, program.object);
  expect_gone(probe, "program-log.delete.in-use"_rule, program.object);
}

void stays_while_current_elsewhere(Probe& probe, const Getter& getter) {
  const Logged program = usable_program(probe, getter);
  probe.call(gl::Finish);
  probe.in_context(ContextKind::sharing, [&] {
    destroy(probe, program.object);
    probe.call(gl::Finish);
    expect_flagged(probe, "program-log.delete.in-use"_rule, program);
  });
}

template <bool is_only_active>
void stays_while_in_pipeline(Probe& probe, const Getter& getter) {
  const Object pipeline = create(probe, getter.sibling(Kind::pipeline));
  Object program = create_separable(probe, getter, kVertex,
                                    {warning_source(Glsl(probe.context()), probe.unique_word())});
  if (status(probe, program).value != GL_TRUE) inconclusive("a separable program did not link");
  const Logged logged{program, check_every_read(probe, program)};
  is_only_active
      ? probe.call(gl::ActiveShaderProgram, pipeline.name, program.name)
      : probe.call(gl::UseProgramStages, pipeline.name, NAMED(GL_VERTEX_SHADER_BIT), program.name);
  destroy(probe, program);
  expect_flagged(probe, "program-log.delete.in-use"_rule, logged);
  destroy(probe, pipeline);
  expect_gone(probe, "program-log.delete.in-use"_rule, program);
}

void is_deleted_even_if_bound(Probe& probe, const Getter& getter) {
  const Object pipeline = failed_object(probe, getter).object;
  use(probe, pipeline);
  destroy(probe, pipeline);
  expect_query_refused(probe, command_refusal(pipeline), pipeline);
  if (bad_name_is_specified(probe, getter)) {
    expect_read_refused(probe, read_refusal(pipeline), pipeline);
  }
}

}  // namespace

void add_delete_cases(Catalog& catalog) {
  const Rules attached = {"shader-log.delete.attached"_rule};
  const Rules last_detach = {"shader-log.delete.last-detach"_rule};
  const Rules in_use = {"program-log.delete.in-use"_rule};
  catalog.family("delete").add({
      {{"at_once",
        "An unattached, unused object is deleted at once.",
        {"shader-log.delete.unattached"_rule, "program-log.delete.unused"_rule},
        kCompiled},
       is_deleted_at_once},
      {{"attached", "Deleting an attached shader only flags it, and keeps its log.", attached,
        kShaders},
       stays_while_attached},
      {{"recompiled", "A flagged shader can be compiled again, and gets a new log.", attached,
        kShaders},
       compiles_while_flagged},
      {{"last_detach",
        "A flagged shader is deleted by its last detach, not its first.",
        {last_detach[0], "shader-log.other-commands.log-kept"_rule},
        kShaders},
       is_deleted_by_last_detach},
      {{"with_program", "A flagged shader is deleted with its only program.", last_detach,
        kShaders},
       is_deleted_with_its_program},
      {{"current", "Deleting the current program only flags it, and keeps its log.", in_use,
        kPrograms},
       stays_while_current},
      {{"current_elsewhere", "Deleting a program that is current in another context only flags it.",
        in_use, kProgram},
       stays_while_current_elsewhere},
      {{"in_pipeline",
        "A deleted program lasts as long as a pipeline that uses it.",
        in_use,
        kProgram,
        {need::pipelines}},
       stays_while_in_pipeline<false>},
      {{"active_in_pipeline",
        "A pipeline's active program is deleted only with the pipeline.",
        in_use,
        kProgram,
        {need::pipelines}},
       stays_while_in_pipeline<true>},
      {{"bound",
        "A pipeline is deleted at once, even while it is bound.",
        {"pipeline-log.name.invalid-value"_rule, "pipeline-iv.name.invalid-operation"_rule},
        kPipelines,
        {need::errors}},
       is_deleted_even_if_bound},
  });
}

}  // namespace infolog
