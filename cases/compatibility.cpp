// Between glBegin and glEnd, and while a display list is being made.
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

constexpr const Rule& kInvalid = "begin-end.invalid-operation"_rule;
constexpr const Rule& kNoEffect = "begin-end.no-effect"_rule;

/// Returns the errors of the pair. glGetError is itself an error inside it, so it comes after.
Errors inside_pair(Probe& probe, const std::function<void()>& calls) {
  probe.forget_errors();
  probe.call(gl::Begin, {GL_POINTS, "GL_POINTS"});
  probe.on_exit({0, "pair"}, Probe::Sharing::local, [&probe] { probe.call(gl::End); });
  calls();
  probe.cancel_on_exit({0, "pair"});
  probe.call(gl::End);
  return probe.errors();
}

/// If glBegin fails, nothing is ever inside the pair, and glEnd raises the very error looked for.
void expect_refused_inside(Probe& probe, const Rule& rule, const std::function<void()>& calls) {
  if (const Errors control = inside_pair(probe, [] {}); control.any()) {
    inconclusive("an empty glBegin and glEnd raise " + error_names(control.mask));
  }
  const Errors errors = probe.risking(rule, [&] { return inside_pair(probe, calls); });
  probe.expect(rule, "the error raised", raised(errors, GL_INVALID_OPERATION));
}

struct Query {
  Head head;
  Logged (*subject)(Probe&, const Getter&);
  int size;  ///< Of the buffer, or -1 for the length query.
  Length length = Length::wanted;
};

void query_is_refused(Probe& probe, const Getter& getter, const Query& row) {
  const Logged logged = row.subject(probe, getter);
  const Outputs outputs(std::max(row.size, 0));
  std::optional<Reply> reply;
  expect_refused_inside(probe, kInvalid, [&] {
    reply = row.size < 0 ? ask(probe, logged.object, GL_INFO_LOG_LENGTH)
                         : fetch(probe, logged.object, outputs, row.size, row.length);
  });
  if (reply) expect_untouched(probe, kNoEffect, outputs, *reply);
  expect_same_log(probe, kNoEffect, logged, "after the pair");
}

void float_query_is_refused(Probe& probe, const Getter& getter) {
  const Object object = failed_object(probe, getter).object;
  const Outputs outputs(0);
  std::optional<Reply> reply;
  expect_refused_inside(probe, kInvalid, [&] { reply = ask_float_length(probe, object); });
  if (reply) expect_untouched(probe, kNoEffect, outputs, *reply);
}

void is_shader_is_refused(Probe& probe, const Getter& getter) {
  const Object shader = create(probe, getter);
  Int answer;
  expect_refused_inside(probe, kInvalid, [&] { answer = exists(probe, shader); });
  probe.expect(kNoEffect, "glIsShader inside the pair", is(answer, GL_FALSE));
}

template <void (*command)(Probe&, const Object&)>
void build_is_refused(Probe& probe, const Getter& getter) {
  Logged logged = failed_object(probe, getter);
  arrange(probe, logged.object, Outcome::success, probe.unique_word());
  logged.log = whole_log(probe, logged.object);
  const Int before = status(probe, logged.object);
  expect_refused_inside(probe, kInvalid, [&] { command(probe, logged.object); });
  expect_same_log(probe, kNoEffect, logged, "after the pair");
  probe.expect(kNoEffect, "the status after the pair", is(status(probe, logged.object), before));
}

void get_error_is_refused(Probe& probe, const Getter& /*getter*/) {
  const Rule& rule = "begin-end.get-error"_rule;
  std::vector<Int> answers;
  // The second call shows whether the first one's own error can be collected inside the pair.
  expect_refused_inside(probe, rule, [&] {
    for (int i = 0; i < 2; ++i) answers.push_back(probe.get("error", gl::GetError));
  });
  for (const Int& answer : answers) probe.expect(rule, "glGetError inside the pair", is(answer, 0));
}

/// Returns the list that `calls` were made in.
Int inside_list(Probe& probe, GLenum mode, const std::function<void()>& calls) {
  Int list = probe.get("list", gl::GenLists, 1);
  probe.on_exit(list, Probe::Sharing::shared,
                [&probe, list] { probe.call(gl::DeleteLists, list, 1); });
  probe.forget_errors();
  probe.call(gl::NewList, list, mode);
  if (probe.errors().any()) inconclusive("a display list could not be started");
  probe.on_exit({0, "list"}, Probe::Sharing::local, [&probe] { probe.call(gl::EndList); });
  calls();
  probe.cancel_on_exit({0, "list"});
  probe.call(gl::EndList);
  return list;
}

template <GLenum mode>
void queries_answer_at_once(Probe& probe, const Getter& getter) {
  const Rule& rule = "display-list.queries-immediate"_rule;
  const Logged logged = failed_object(probe, getter);
  audit(probe, logged.object);
  probe.blaming(rule, [&] {
    const Int list = inside_list(probe, mode, [&] {
      expect_same_log(probe, rule, logged, "inside a list", audit);
      if (getter.id == kShader) {
        probe.expect(rule, "glIsShader inside a list", is(exists(probe, logged.object), GL_TRUE));
      }
      if (probe.has(need::errors)) expect_read_refused(probe, kNegativeSize, logged.object, -1);
    });
    // The same memory as the reads above had: a recorded query would write to it now.
    const Outputs outputs(logged.log.size() + 1);
    expect_untouched(probe, rule, outputs, probe.capture("replay", outputs, gl::CallList, list));
    probe.expect(rule, "the error from calling the list", none(probe.errors()));
  });
}

constexpr const Rule& kBuildsAtOnce = "display-list.builds-immediate"_rule;

template <GLenum mode>
void builds_act_at_once(Probe& probe, const Getter& getter) {
  Logged logged{create(probe, getter), ""};
  const Int list = inside_list(probe, mode, [&] {
    rebuild(probe, logged.object, Outcome::success);
    probe.expect(kBuildsAtOnce, "the status of a build inside a list",
                 is(status(probe, logged.object), GL_TRUE));
  });
  // The log is a failure's, but the object is ready to succeed if the list builds it.
  rebuild(probe, logged.object, Outcome::failure);
  arrange(probe, logged.object, Outcome::success, probe.unique_word());
  logged.log = whole_log(probe, logged.object);
  const Int before = status(probe, logged.object);
  probe.call(gl::CallList, list);
  expect_same_log(probe, kBuildsAtOnce, logged, "after calling the list");
  probe.expect(kBuildsAtOnce, "the status after calling the list",
               is(status(probe, logged.object), before));
}

void validation_acts_at_once(Probe& probe, const Getter& getter) {
  const Object program = sampler_program(probe, getter);
  const auto valid = [&] { return ask(probe, program, GL_VALIDATE_STATUS).number(); };
  set_sampler_conflict(probe, program, false);
  validate(probe, program);
  if (valid().value != GL_TRUE) inconclusive("a valid program did not validate");
  set_sampler_conflict(probe, program, true);
  const Int list = inside_list(probe, GL_COMPILE, [&] { validate(probe, program); });
  probe.expect(kBuildsAtOnce, "VALIDATE_STATUS after a validation inside a list",
               is(valid(), GL_FALSE));
  set_sampler_conflict(probe, program, false);
  probe.call(gl::CallList, list);
  probe.expect(kBuildsAtOnce, "VALIDATE_STATUS after calling the list", is(valid(), GL_FALSE));
}

void creation_acts_at_once(Probe& probe, const Getter& getter) {
  inside_list(probe, GL_COMPILE, [&] {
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

void add_compatibility_cases(Catalog& catalog) {
  const Rules refused = {kInvalid, kNoEffect};
  const Needs pair = {need::compatibility, need::errors};
  catalog.family("begin_end", query_is_refused)
      .add({
          {{"read", "A read inside the pair.", refused, kEvery, pair}, failed_object, kRoom},
          {{"read_empty", "A read of an empty log inside the pair.", refused, kEvery, pair},
           without_log,
           kRoom},
          {{"read_zero", "A read into no room inside the pair.", refused, kEvery, pair},
           failed_object,
           0},
          {{"read_null_length", "A read with no length wanted inside the pair.", refused, kEvery,
            pair},
           failed_object,
           kRoom,
           Length::null},
          {{"length", "The length query inside the pair.", refused, kEvery, pair},
           failed_object,
           -1},
      });
  catalog.family("begin_end")
      .add({
          {{"float_length", "The float query inside the pair.", refused, kArb, pair},
           float_query_is_refused},
          {{"is_shader", "glIsShader inside the pair.", refused, kShader, pair},
           is_shader_is_refused},
          {{"build", "A build inside the pair.", refused, kEvery, pair}, build_is_refused<build>},
          {{"validate", "A validation inside the pair.", refused, kPrograms, pair},
           build_is_refused<validate>},
          {{"get_error",
            "glGetError inside the pair.",
            {"begin-end.get-error"_rule},
            kShader,
            pair},
           get_error_is_refused},
      });

  const Rules queries = {"display-list.queries-immediate"_rule};
  const Needs lists = {need::compatibility};
  catalog.family("list").add({
      {{"read", "Reads while a list is compiled.", queries, kEvery, lists},
       queries_answer_at_once<GL_COMPILE>},
      {{"read_and_execute", "Reads while a list is compiled and executed.", queries, kEvery, lists},
       queries_answer_at_once<GL_COMPILE_AND_EXECUTE>},
      {{"build", "A build while a list is compiled.", {kBuildsAtOnce}, kCompiled, lists},
       builds_act_at_once<GL_COMPILE>},
      {{"build_and_execute",
        "A build while a list is compiled and executed.",
        {kBuildsAtOnce},
        kCompiled,
        lists},
       builds_act_at_once<GL_COMPILE_AND_EXECUTE>},
      {{"validate", "A validation while a list is compiled.", {kBuildsAtOnce}, kPrograms, lists},
       validation_acts_at_once},
      {{"create",
        "glCreateShaderProgramv while a list is compiled.",
        {kBuildsAtOnce},
        kProgram,
        {need::compatibility, need::pipelines}},
       creation_acts_at_once},
  });
}

}  // namespace infolog
