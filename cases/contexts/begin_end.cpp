// Calls between glBegin and glEnd.
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

constexpr const Rule& kInvalid = "begin-end.invalid-operation"_rule;
constexpr const Rule& kNoEffect = "begin-end.no-effect"_rule;

/// Makes the calls and returns their errors. glGetError is illegal before glEnd, so it comes after.
Errors between_begin_and_end(Probe& probe, const std::function<void()>& calls) {
  probe.clear_errors();
  probe.call(gl::Begin, NAMED(GL_POINTS));
  const int64_t ending = probe.on_exit(Probe::Sharing::local, [&probe] { probe.call(gl::End); });
  calls();
  probe.cancel_on_exit(ending);
  probe.call(gl::End);
  return probe.errors();
}

/// Tries an empty glBegin and glEnd first: if glBegin fails, glEnd alone raises the expected error.
void expect_refused_inside(Probe& probe, const Rule& rule, const std::function<void()>& calls) {
  if (const Errors control = between_begin_and_end(probe, [] {}); control.any()) {
    inconclusive("an empty glBegin and glEnd raise " + error_names(control.mask));
  }
  const Errors errors =
      probe.attributing_crash_to(rule, [&] { return between_begin_and_end(probe, calls); });
  probe.expect(rule, "the error raised", raised(errors, GL_INVALID_OPERATION));
}

struct Query {
  Description description;
  Logged (*subject)(Probe&, const Getter&);
  int size;  ///< Of the buffer, or -1 for the length query.
  Length length = Length::wanted;
};

void query_is_refused(Probe& probe, const Getter& getter, const Query& row) {
  const Logged logged = row.subject(probe, getter);
  const Outputs outputs(std::max(row.size, 0));
  std::optional<Captured> captured;
  expect_refused_inside(probe, kInvalid, [&] {
    captured = row.size < 0 ? query(probe, logged.object, GL_INFO_LOG_LENGTH)
                            : get_log(probe, logged.object, outputs, row.size, row.length);
  });
  if (captured) expect_untouched(probe, kNoEffect, outputs, *captured);
  expect_same_log(probe, kNoEffect, logged, "after the pair");
}

void float_query_is_refused(Probe& probe, const Getter& getter) {
  const Object object = failed_object(probe, getter).object;
  const Outputs outputs(0);
  std::optional<Captured> captured;
  expect_refused_inside(probe, kInvalid, [&] { captured = query_float_length(probe, object); });
  if (captured) expect_untouched(probe, kNoEffect, outputs, *captured);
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
  logged.log = checked_log(probe, logged.object);
  const Int before = status(probe, logged.object);
  expect_refused_inside(probe, kInvalid, [&] { command(probe, logged.object); });
  expect_same_log(probe, kNoEffect, logged, "after the pair");
  probe.expect(kNoEffect, "the status after the pair", is(status(probe, logged.object), before));
}

void get_error_is_refused(Probe& probe, const Getter& /*getter*/) {
  const Rule& rule = "begin-end.get-error"_rule;
  std::vector<Int> answers;
  // The first call raises INVALID_OPERATION. The second must not return that error before glEnd.
  expect_refused_inside(probe, rule, [&] {
    for (int i = 0; i < 2; ++i) answers.push_back(probe.get(gl::GetError));
  });
  for (const Int& answer : answers) probe.expect(rule, "glGetError inside the pair", is(answer, 0));
}

}  // namespace

void add_begin_end_cases(Catalog& catalog) {
  const Rules refused = {kInvalid, kNoEffect};
  const Needs compat = {need::compatibility, need::errors};
  catalog.family("begin_end", query_is_refused)
      .add({
          {.description = {"read", "A read inside glBegin/glEnd is refused.", refused, kEvery,
                           compat},
           .subject = failed_object,
           .size = kBufferSize},
          {.description = {"read_empty", "A read of an empty log inside glBegin/glEnd is refused.",
                           refused, kEvery, compat},
           .subject = object_with_empty_log,
           .size = kBufferSize},
          {.description = {"read_zero", "A read with bufSize 0 inside glBegin/glEnd is refused.",
                           refused, kEvery, compat},
           .subject = failed_object,
           .size = 0},
          {.description = {"read_null_length",
                           "A read with NULL for length inside glBegin/glEnd is refused.", refused,
                           kEvery, compat},
           .subject = failed_object,
           .size = kBufferSize,
           .length = Length::null},
          {.description = {"length", "The length query inside glBegin/glEnd is refused.", refused,
                           kEvery, compat},
           .subject = failed_object,
           .size = -1},
      });
  catalog.family("begin_end")
      .add({
          {{"float_length", "The float query inside glBegin/glEnd is refused.", refused, kArb,
            compat},
           float_query_is_refused},
          {{"is_shader", "glIsShader inside glBegin/glEnd is refused.", refused, kShader, compat},
           is_shader_is_refused},
          {{"build", "A build inside glBegin/glEnd is refused.", refused, kEvery, compat},
           build_is_refused<build>},
          {{"validate", "A validation inside glBegin/glEnd is refused.", refused, kPrograms,
            compat},
           build_is_refused<validate>},
          {{"get_error",
            "glGetError inside glBegin/glEnd is refused.",
            {"begin-end.get-error"_rule},
            kShader,
            compat},
           get_error_is_refused},
      });
}

}  // namespace infolog
