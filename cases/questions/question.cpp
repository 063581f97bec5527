// What the specifications leave open. The answers are recorded so that drivers can be compared.
#include <algorithm>
#include "cases/checks/asking.hpp"
#include "cases/checks/compiling.hpp"
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

std::string amount_of(const Text& log) {
  if (log.empty()) return "an empty log";
  return says_anything(log) ? "text" : "white space only";
}

template <Outcome outcome>
std::string log_after(Probe& probe, const Getter& getter) {
  return amount_of(checked_log(probe, built(probe, getter, outcome)));
}

std::string tail_of_buffer(Probe& probe, const Getter& getter) {
  const auto [object, log] = failed_object(probe, getter);
  return checked_read(probe, object, log, log.size() + 64).has_written_tail() ? "overwritten"
                                                                              : "left alone";
}

std::string last_character(Probe& probe, const Getter& getter) {
  const std::string log = object_with_log(probe, getter).log.bytes;
  return log.ends_with("\r\n") ? "CR+LF" : log.ends_with('\n') ? "a line feed" : "no line end";
}

std::string encoding(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  const std::string log =
      compile_and_read(probe, getter, glsl, {glsl.shader("const bool caf\xC3\xA9 = true;\n")})
          .log.bytes;
  if (!is_utf8(log)) return "bytes that are not UTF-8";
  return std::ranges::any_of(log, [](char c) { return (c & 0x80) != 0; }) ? "UTF-8" : "ASCII only";
}

std::string same_twice(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  const auto log_of_new_object = [&] {
    Object object = create(probe, getter);
    arrange(probe, object, Outcome::failure, word);
    build(probe, object);
    return checked_log(probe, object).bytes;
  };
  const std::string first = log_of_new_object();
  return log_of_new_object() == first ? "equal logs" : "different logs";
}

std::string winning_error(Probe& probe, const Getter& getter) {
  const Object other = create(probe, other_getter(getter));
  probe.clear_errors();
  get_log(probe, {&getter, other.name}, Outputs(kBufferSize), -1);
  return error_names(probe.errors().mask);
}

Text log_of_lines(Probe& probe, const Getter& getter, const std::string& lines) {
  const Glsl glsl(probe.context());
  return messages_of(probe, compile_and_read(probe, getter, glsl, {glsl.shader(lines)}));
}

std::string macro_in_message(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  return contains(log_of_lines(probe, getter, "#define MACRO " + word + "\n#error MACRO\n").bytes,
                  word)
             ? "expanded"
             : "not expanded";
}

std::string second_message(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  return contains(log_of_lines(probe, getter, "#error first\n#error " + word + '\n').bytes, word)
             ? "reported"
             : "not reported";
}

std::string failed_link(Probe& probe, const Getter& getter) {
  const Object shader = built(probe, getter.sibling(Kind::shader), Outcome::failure);
  return amount_of(checked_log(probe, link_with_partner(probe, shader, Glsl(probe.context()))));
}

std::string failed_validation(Probe& probe, const Getter& getter) {
  const Object program = sampler_program(probe, getter);
  set_sampler_conflict(probe, program, true);
  validate(probe, program);
  return amount_of(checked_log(probe, program));
}

std::string rejected_binary(Probe& probe, const Getter& getter) {
  const Object program = create(probe, getter);
  load_binary(probe, program, junk_binary(probe));
  return amount_of(checked_log(probe, program));
}

std::string refused_shader_binary(Probe& probe, const Getter& getter) {
  const auto [shader, before] = object_with_log(probe, getter);
  load_shader_binary(probe, shader, {0xDEAD, probe.memory(64), 64});
  const Text now = checked_log(probe, shader);
  return now.bytes == before.bytes ? "the old log" : amount_of(now);
}

std::string failed_specialization(Probe& probe, const Getter& getter) {
  const Object shader = create(probe, getter);
  load_spirv(probe, shader);
  specialize(probe, shader, "other");
  return amount_of(checked_log(probe, shader));
}

std::string core_name_as_handle(Probe& probe, const Getter& getter) {
  const auto [shader, log] = object_with_log(probe, all_getters().front());
  const Outputs outputs(log.size() + 1);
  const Captured captured = get_log(probe, {&getter, shader.name}, outputs, outputs.size());
  const Errors errors = probe.errors();
  if (errors.any()) return error_names(errors.mask);
  return captured.text.bytes == log.bytes ? "the same log" : "another log";
}

std::string completion_at_once(Probe& probe, const Getter& getter) {
  const Object object = built(probe, getter, Outcome::success);
  return query(probe, object, GL_COMPLETION_STATUS_KHR).number().value == GL_FALSE ? "under way"
                                                                                   : "complete";
}

std::string program_log_without_compiler(Probe& probe, const Getter& getter) {
  const Object program = create(probe, getter);
  probe.clear_errors();
  get_log(probe, program, Outputs(kBufferSize), kBufferSize);
  return error_names(probe.errors().mask);
}

}  // namespace

void add_question_cases(Catalog& catalog) {
  using enum Outcome;
  const Rules form = {"any-log.content.form"_rule};
  const Rules spelling = {"glsl.error-directive.spelling"_rule};
  const Rules link = {"program-log.link.failure-nonempty"_rule};
  const Rules pipeline = {"pipeline-log.validate.content"_rule};
  catalog.family("question", records_answer)
      .add({
          {{"tail", "The buffer past the terminator.", {"any-log.read.tail-untouched"_rule}},
           tail_of_buffer},
          {{"success", "The log after a good build.", form, kCore | kPipeline}, log_after<success>},
          {{"last_character", "How a log ends.", form, kShader}, last_character},
          {{"encoding",
            "The log of a source with a non-ASCII character.",
            {"any-log.content.encoding"_rule},
            kShader},
           encoding},
          {{"deterministic",
            "The same failure on two objects.",
            {"any-log.content.deterministic"_rule},
            kCore},
           same_twice},
          {{"two_errors",
            "A negative size together with the other kind of object.",
            {"error.multiple.which"_rule},
            kCore,
            {need::errors}},
           winning_error},
          {{"macro_in_message", "A macro in an #error message.", spelling, kShader},
           macro_in_message},
          {{"second_message", "A second #error.", spelling, kShader}, second_message},
          {{"failed_shader", "The log of a link with a shader that failed.", link, kProgram},
           failed_link},
          {{"mismatch", "The log of a link whose shaders disagree.", link, kProgram},
           log_after<other_failure>},
          {{"failed_validation",
            "The log of a failed validation.",
            {"program-log.validate.failure-nonempty"_rule},
            kProgram},
           failed_validation},
          {{"no_stages", "The log of a pipeline with no stages.", pipeline, kPipeline},
           log_after<other_failure>},
          {{"sampler_conflict", "The log of a pipeline with a sampler conflict.", pipeline,
            kPipeline},
           log_after<failure>},
          {{"junk_binary",
            "The log of a binary that failed to load.",
            {"program-binary.load.log-text"_rule},
            kProgram,
            {need::binaries, need::errors}},
           rejected_binary},
          {{"refused_binary",
            "The log after a refused glShaderBinary.",
            {"shader-binary.other.log"_rule},
            kShader,
            {need::es2_commands, need::errors}},
           refused_shader_binary},
          {{"failed_specialization",
            "The log of a failed specialization.",
            {"spirv.specialize.failure-log"_rule},
            kShader,
            {need::spirv, need::errors}},
           failed_specialization},
          {{"core_name",
            "A core shader's name as a handle.",
            {"arb-log.core-interop"_rule},
            kArbShader,
            {need::shaders, need::errors}},
           core_name_as_handle},
          {{"completion",
            "COMPLETION_STATUS straight after a build.",
            {"parallel.timing"_rule},
            kCore,
            {need::parallel_compile}},
           completion_at_once},
          {{"no_compiler",
            "A program's log where there is no compiler.",
            {"no-compiler.program-log"_rule},
            kProgram,
            {need::no_compiler}},
           program_log_without_compiler},
      });
}

}  // namespace infolog
