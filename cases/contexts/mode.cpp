// Debug, no-error and lost contexts, and ES 2.0 without a compiler.
#include "cases/checks/asking.hpp"
#include "cases/checks/compiling.hpp"
#include "cases/checks/refusing.hpp"
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void check_compiles(Probe& probe, const Getter& getter, Object& shader, const std::string& word) {
  if (defers_error_to_link(probe, getter)) return;
  probe.expect("shader-log.compile.status"_rule, "COMPILE_STATUS",
               is(status(probe, shader), GL_FALSE));
  probe.expect("glsl.error-directive.text-in-log"_rule, "the log",
               mentions(checked_log(probe, shader), word));
  rebuild(probe, shader, Outcome::success);
  probe.expect("shader-log.compile.overwrites"_rule, "the log after a good compile",
               omits(checked_log(probe, shader), word));
  probe.expect("shader-log.compile.status"_rule, "COMPILE_STATUS",
               is(status(probe, shader), GL_TRUE));
  const Glsl glsl(probe.context());
  expect_warning(probe, unknown_extension_warning_rule(glsl),
                 compile_and_read(probe, getter, glsl, {warning_source(glsl, probe.unique_word())}),
                 {glsl, shader, checked_log(probe, shader), GL_TRUE});
}

void check_links(Probe& probe, const Getter& getter, Object& failed) {
  probe.expect("program-log.link.uncompiled-shader"_rule, "LINK_STATUS",
               is(status(probe, failed), GL_FALSE));
  const Object program = sampler_program(probe, getter);
  set_sampler_conflict(probe, program, true);
  validate(probe, program);
  check_every_read(probe, program);
  probe.expect("program-log.validate.sampler-conflict"_rule, "VALIDATE_STATUS",
               is(query(probe, program, GL_VALIDATE_STATUS).number(), GL_FALSE));
}

/// Checks a sample of the rules, for a context that may take other paths through the driver.
void check_builds(Probe& probe, const Getter& getter) {
  check_every_read(probe, object_with_empty_log(probe, getter).object);
  Object object = create(probe, getter);
  const std::string word = rebuild(probe, object, Outcome::failure);
  const Text before = check_every_read(probe, object);
  if (getter.kind == Kind::shader) return check_compiles(probe, getter, object, word);
  if (getter.kind == Kind::program) check_links(probe, getter, object);
  if (!says_anything(before)) return;
  rebuild(probe, object, Outcome::success);
  expect_replaced(probe, overwrite_rule(getter.kind), before, check_every_read(probe, object),
                  [&] { return control_log(probe, getter, Outcome::success); });
}

void reads_in_debug_context(Probe& probe, const Getter& getter) {
  probe.in_context(ContextKind::debug, [&] { check_builds(probe, getter); });
}

/// How many debug messages of this source and type `calls` produce. Needs a debug context.
Int debug_messages(Probe& probe, GLenum source, GLenum type, const std::function<void()>& calls) {
  constexpr int kAll = 100000;
  probe.call(gl::Enable, GL_DEBUG_OUTPUT);
  probe.call(gl::Enable, GL_DEBUG_OUTPUT_SYNCHRONOUS);
  probe.call(gl::DebugMessageControl, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr,
             NAMED(GL_FALSE));
  probe.call(gl::DebugMessageControl, source, type, GL_DONT_CARE, 0, nullptr, NAMED(GL_TRUE));
  probe.call(gl::GetDebugMessageLog, kAll, 0, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
  calls();
  Int count = integer(probe, GL_DEBUG_LOGGED_MESSAGES);
  probe.call(gl::DebugMessageControl, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr,
             NAMED(GL_TRUE));
  return count;
}

std::string compiler_debug_output(Probe& probe, const Getter& getter) {
  Int count;
  probe.in_context(ContextKind::debug, [&] {
    count = debug_messages(probe, GL_DEBUG_SOURCE_SHADER_COMPILER, GL_DONT_CARE,
                           [&] { failed_object(probe, getter); });
  });
  return count.value > 0 ? "a debug message" : "no debug message";
}

void reports_errors_as_messages(Probe& probe, const Getter& getter) {
  probe.in_context(ContextKind::debug, [&] {
    const Object object = create(probe, getter);
    const Object nothing = never_generated(object);
    const auto expect_message = [&](const std::function<bool()>& is_refused) {
      bool refused = false;
      const Int count = debug_messages(probe, GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR,
                                       [&] { refused = is_refused(); });
      if (refused)
        probe.expect("debug.api-error-message"_rule, "debug messages for the error",
                     at_least(count, 1));
    };
    expect_message([&] { return expect_read_refused(probe, kNegativeSize, object, -1); });
    expect_message([&] { return expect_query_refused(probe, command_refusal(nothing), nothing); });
    if (!bad_name_is_specified(probe, getter)) return;
    expect_message([&] { return expect_read_refused(probe, read_refusal(nothing), nothing); });
  });
}

void reads_in_no_error_context(Probe& probe, const Getter& getter) {
  check_builds(probe, getter);
  probe.attributing_to("no-error.valid-calls"_rule, [&] {
    probe.in_context(ContextKind::no_error, [&] { check_builds(probe, getter); });
  });
}

/// A validation may repeat what the link said, so the ordinary context shows what to expect.
void validates_in_no_error_context(Probe& probe, const Getter& getter) {
  const auto validated = [&](const std::string& word) {
    const Object program = create_separable(
        probe, getter, kVertex, {Glsl(probe.context()).shader("#error " + word + '\n')});
    if (!mentions(checked_log(probe, program), word).holds) {
      inconclusive("the program's log had no text to replace");
    }
    validate(probe, program);
    return checked_log(probe, program);
  };
  const std::string control = probe.unique_word();
  if (mentions(validated(control), control).holds) {
    inconclusive("validation repeats the failure in any context");
  }
  probe.in_context(ContextKind::no_error, [&] {
    const std::string word = probe.unique_word();
    probe.expect("no-error.valid-calls"_rule, "the log after a validation",
                 omits(validated(word), word));
  });
}

void refuses_once_lost(Probe& probe, const Getter& getter) {
  const Refusal lost{"context-lost.queries"_rule, GL_CONTEXT_LOST};
  probe.on_exit(Probe::Sharing::shared, [&probe] { probe.destroy_context(ContextKind::robust); });
  probe.in_context(ContextKind::robust, [&] {
    const Object object = failed_object(probe, getter).object;
    probe.call(gl::LoseContextCHROMIUM, GL_GUILTY_CONTEXT_RESET, GL_INNOCENT_CONTEXT_RESET);
    if (probe.get(gl::GetGraphicsResetStatus).value == GL_NO_ERROR) {
      inconclusive("the context was not lost");
    }
    probe.attributing_to(lost.rule, [&] {
      for (const int size : {kBufferSize, 0, kBufferSize}) {
        expect_read_refused(probe, lost, object, size);
        expect_query_refused(probe, lost, object);
      }
    });
  });
}

void refuses_without_compiler(Probe& probe, const Getter& getter) {
  const Refusal refusal{"no-compiler.shader-queries"_rule, GL_INVALID_OPERATION};
  const Object shader = create(probe, getter);
  expect_refused(probe, refusal, [&] { build(probe, shader); });
  expect_read_refused(probe, refusal, shader);
  expect_query_refused(probe, refusal, shader);
}

}  // namespace

void add_mode_cases(Catalog& catalog) {
  // Rows that use one kind of context stand together, so that it is made once.
  catalog.family("mode").add({
      {{"lost",
        "Reads raise CONTEXT_LOST after the context was lost.",
        {"context-lost.queries"_rule},
        kEvery,
        {need::robustness, need::lose_context, need::errors}},
       refuses_once_lost},
      {{"no_compiler",
        "Shader queries are refused where there is no compiler.",
        {"no-compiler.shader-queries"_rule},
        kShader,
        {need::no_compiler, need::errors}},
       refuses_without_compiler},
      {{"debug",
        "Builds and reads follow the rules in a debug context.",
        with_truncation_rules(
            {"any-log.read.complete"_rule, "glsl.extension.unsupported-warns"_rule}),
        kEvery,
        {need::debug_output}},
       reads_in_debug_context},
      {{"debug_errors",
        "Refused calls give debug messages in a debug context.",
        {"debug.api-error-message"_rule},
        kEvery,
        {need::debug_output, need::errors}},
       reports_errors_as_messages},
  });
  catalog.family("mode", records_answer)
      .add({
          {{"debug_output",
            "A failed build in a debug context.",
            {"debug.compiler-message"_rule},
            kCore,
            {need::debug_output}},
           compiler_debug_output},
      });
  catalog.family("mode").add({
      {{"no_error",
        "Builds and reads follow the rules in a no-error context.",
        {"no-error.valid-calls"_rule},
        kEvery,
        {need::no_error_mode}},
       reads_in_no_error_context},
      {{"no_error_validation",
        "A validation in a no-error context replaces the log.",
        {"no-error.valid-calls"_rule},
        kProgram,
        {need::no_error_mode, need::pipelines}},
       validates_in_no_error_context},
  });
}

}  // namespace infolog
