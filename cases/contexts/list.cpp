// Calls while a display list is being made.
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

/// Makes the calls between glNewList and glEndList, and returns the list.
Int while_compiling_list(Probe& probe, GLenum mode, const std::function<void()>& calls) {
  Int list = probe.get(gl::GenLists, 1);
  probe.on_exit(Probe::Sharing::shared, [&probe, list] { probe.call(gl::DeleteLists, list, 1); });
  probe.clear_errors();
  probe.call(gl::NewList, list, mode);
  if (probe.errors().any()) inconclusive("a display list could not be started");
  const int64_t ending =
      probe.on_exit(Probe::Sharing::local, [&probe] { probe.call(gl::EndList); });
  calls();
  probe.cancel_on_exit(ending);
  probe.call(gl::EndList);
  return list;
}

template <GLenum mode>
void queries_answer_at_once(Probe& probe, const Getter& getter) {
  const Rule& rule = "display-list.queries-immediate"_rule;
  const Logged logged = failed_object(probe, getter);
  check_every_read(probe, logged.object);
  probe.attributing_to(rule, [&] {
    Outputs outputs(logged.log.size() + 1);
    const Int list = while_compiling_list(probe, mode, [&] {
      expect_same_log(probe, rule, logged, "inside a list", check_every_read);
      if (getter.id == kShader) {
        probe.expect(rule, "glIsShader inside a list", is(exists(probe, logged.object), GL_TRUE));
      }
      if (probe.has(need::errors)) expect_read_refused(probe, kNegativeSize, logged.object, -1);
      get_log(probe, logged.object, outputs, outputs.size());
    });
    // A read that was recorded would now write to its buffer again.
    probe.refill(outputs);
    expect_untouched(probe, rule, outputs, probe.capture(outputs, gl::CallList, list));
    probe.expect(rule, "the error from calling the list", none(probe.errors()));
  });
}

constexpr const Rule& kBuildsAtOnce = "display-list.builds-immediate"_rule;

template <GLenum mode>
void builds_act_at_once(Probe& probe, const Getter& getter) {
  Logged logged{create(probe, getter), ""};
  const Int list = while_compiling_list(probe, mode, [&] {
    rebuild(probe, logged.object, Outcome::success);
    probe.expect(kBuildsAtOnce, "the status of a build inside a list",
                 is(status(probe, logged.object), GL_TRUE));
  });
  // The object has a failure's log but is ready to succeed, so a recorded build would show.
  rebuild(probe, logged.object, Outcome::failure);
  arrange(probe, logged.object, Outcome::success, probe.unique_word());
  logged.log = checked_log(probe, logged.object);
  const Int before = status(probe, logged.object);
  probe.call(gl::CallList, list);
  expect_same_log(probe, kBuildsAtOnce, logged, "after calling the list");
  probe.expect(kBuildsAtOnce, "the status after calling the list",
               is(status(probe, logged.object), before));
}

void validation_acts_at_once(Probe& probe, const Getter& getter) {
  const Object program = sampler_program(probe, getter);
  const auto valid = [&] { return query(probe, program, GL_VALIDATE_STATUS).number(); };
  set_sampler_conflict(probe, program, false);
  validate(probe, program);
  if (valid().value != GL_TRUE) inconclusive("a valid program did not validate");
  set_sampler_conflict(probe, program, true);
  const Int list = while_compiling_list(probe, GL_COMPILE, [&] { validate(probe, program); });
  probe.expect(kBuildsAtOnce, "VALIDATE_STATUS after a validation inside a list",
               is(valid(), GL_FALSE));
  set_sampler_conflict(probe, program, false);
  probe.call(gl::CallList, list);
  probe.expect(kBuildsAtOnce, "VALIDATE_STATUS after calling the list", is(valid(), GL_FALSE));
}

void creation_acts_at_once(Probe& probe, const Getter& getter) {
  while_compiling_list(probe, GL_COMPILE, [&] {
    const Object program =
        create_separable(probe, getter, kVertex,
                         {Glsl(probe.context()).shader(declaration_of(probe.unique_word()))});
    if (probe.expect(kBuildsAtOnce, "the program returned inside a list",
                     is_not(program.name, 0))) {
      probe.expect(kBuildsAtOnce, "LINK_STATUS", is(status(probe, program), GL_TRUE));
    }
  });
}

}  // namespace

void add_list_cases(Catalog& catalog) {
  const Rules queries = {"display-list.queries-immediate"_rule};
  const Needs lists = {need::compatibility};
  catalog.family("list").add({
      {{"read", "Reads answer at once while a list is compiled.", queries, kEvery, lists},
       queries_answer_at_once<GL_COMPILE>},
      {{"read_and_execute", "Reads answer at once while a list is compiled and executed.", queries,
        kEvery, lists},
       queries_answer_at_once<GL_COMPILE_AND_EXECUTE>},
      {{"build",
        "A build while a list is compiled acts at once, and is not recorded.",
        {kBuildsAtOnce},
        kCompiled,
        lists},
       builds_act_at_once<GL_COMPILE>},
      {{"build_and_execute",
        "A build while a list is compiled and executed acts at once, and is not recorded.",
        {kBuildsAtOnce},
        kCompiled,
        lists},
       builds_act_at_once<GL_COMPILE_AND_EXECUTE>},
      {{"validate",
        "A validation while a list is compiled acts at once, and is not recorded.",
        {kBuildsAtOnce},
        kPrograms,
        lists},
       validation_acts_at_once},
      {{"create",
        "glCreateShaderProgramv while a list is compiled acts at once, and is not recorded.",
        {kBuildsAtOnce},
        kProgram,
        {need::compatibility, need::pipelines}},
       creation_acts_at_once},
  });
}

}  // namespace infolog
