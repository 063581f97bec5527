// How the compiler handles #error.
#include "cases/checks/compiling.hpp"
#include "cases/families.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

constexpr const Rule& kTextInLog = "glsl.error-directive.text-in-log"_rule;
constexpr const Rule& kRoomInLog = "glsl.error-directive.room-in-log"_rule;
/// A shorter log that lacks the message is taken to be generic text, not a log at its size limit.
constexpr size_t kSmallestCap = 127;

struct Directive {
  Description description;
  Language language = Language::usual;
  const Stage* stage = &kVertex;
  std::string_view before{};  ///< Lines ahead of the directive.
  std::string_view after{};
  std::string_view filler{};  ///< Repeated between the message's first and last word.
  int repeats = 0;
  bool ends_source = false;
};

void expect_directive_fails(Probe& probe, const Compiled& compiled) {
  const Glsl& glsl = compiled.glsl;
  if (glsl.es()) expect_rejected(probe, "glsl.invalid.rejected-by-link"_rule, compiled);
  // Before 3.10, ESSL lets only the link fail. From 3.10, its chapters disagree on that.
  if (glsl.es() && glsl.version() < 310) return;
  probe.expect(
      glsl.es() ? "glsl.invalid.compile-fails-es"_rule : "glsl.error-directive.compile-fails"_rule,
      "COMPILE_STATUS", is(compiled.status, GL_FALSE));
}

/// The log that ought to quote `word`: on ES it may be the program's.
Text log_quoting(Probe& probe, const Compiled& compiled, const std::string& word) {
  const bool may_be_in_link_log =
      compiled.glsl.es() && (compiled.glsl.version() < 310 || compiled.status.value == GL_TRUE);
  return may_be_in_link_log && !contains(compiled.log.bytes, word)
             ? compiled.log + link_and_read(probe, compiled).log
             : compiled.log;
}

/// Whether `log` lacks the end of `directive` because the driver limits the size of all logs. That
/// is so if it ends without garbage, and a shader with many more messages gets no longer log.
bool is_capped(Probe& probe, const Getter& getter, const Text& log, const Text& directive) {
  const Glsl glsl(probe.context());
  const std::string_view bytes = log.bytes;
  if (!says_anything(log) || (!is_utf8(bytes) && is_utf8(bytes.substr(0, bytes.size() / 2))))
    return false;
  const Text lines = repeat("#extension GL_no_such_extension : warn\n", 8) + directive + directive;
  const Text longer = messages_of(
      probe, compile_and_read(probe, getter, glsl, {glsl.header() + lines + glsl.main()}));
  probe.set_evidence_log(log);
  constexpr size_t kSlack = 16;
  return longer.bytes.size() <= bytes.size() + kSlack;
}

/// No clause gives a minimum log size, so losing the end of a message to a size limit is only a
/// warning. Losing it in any other way is a failure.
bool expect_end_of_message(Probe& probe, const Getter& getter, const Text& log,
                           const Text& directive, const std::string& last_word) {
  const bool capped = !contains(log.bytes, last_word) && log.bytes.size() >= kSmallestCap &&
                      is_capped(probe, getter, log, directive);
  return probe.expect(capped ? kRoomInLog : kTextInLog, "the log, for the message's last word",
                      mentions(log, last_word));
}

/// Only tokens are compared: spacing is the driver's choice.
void quotes_message(Probe& probe, const Getter& getter, const Directive& row) {
  const Glsl glsl = language(probe, getter, row.language, *row.stage);
  const std::string first = probe.unique_word();
  const std::string last = probe.unique_word();
  const Text filler = row.repeats == 0 ? "" : repeat(std::string(row.filler) + ' ', row.repeats);
  const std::string lead =
      glsl.header() + (row.ends_source ? glsl.main() : "") + std::string(row.before);
  const std::string tail = std::string(row.after) + (row.ends_source ? "" : glsl.main());
  const Text directive = "#error " + first + ' ' + filler + (last + '\n');
  const Compiled compiled = compile_and_read(probe, getter, glsl, {lead + directive + tail});
  expect_directive_fails(probe, compiled);
  const Text log = log_quoting(probe, compiled, first);
  if (!probe.expect(kTextInLog, "the log, for the message's first word", mentions(log, first)))
    return;
  if (!expect_end_of_message(probe, getter, log, directive, last) || row.repeats == 0) return;
  const bool is_words = is_alphanumeric(row.filler.front());
  for (const std::string_view word : split(is_words ? row.filler : row.filler.substr(0, 1), ' ')) {
    const std::string token(word);
    probe.expect(kTextInLog, "copies of " + token + " in the log",
                 at_least(occurrences(log, token), occurrences(filler, token).value));
  }
}

void quotes_longest_message(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  const std::string last = probe.unique_word();
  const Text directive =
      "#error " + repeat(repeat("abcdefghijklmnopqrstuvw", 40) + " ", 80) + (last + '\n');
  const Text log = messages_of(
      probe, compile_and_read(probe, getter, glsl, {glsl.header() + directive + glsl.main()}));
  expect_end_of_message(probe, getter, log, directive, last);
}

void fails_without_message(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  const Compiled compiled = compile_and_read(
      probe, getter, glsl, {glsl.shader("#error\n" + declaration_of(probe.unique_word()))});
  expect_directive_fails(probe, compiled);
}

void ignores_skipped_directive(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  const std::string word = probe.unique_word();
  const Compiled compiled = compile_and_read(
      probe, getter, glsl,
      {glsl.shader("#if 0\n#error " + word + "\n#endif\n" + declaration_of(word))});
  probe.expect("shader-log.compile.status"_rule, "COMPILE_STATUS", is(compiled.status, GL_TRUE));
}

}  // namespace

void add_directive_cases(Catalog& catalog) {
  const Rules quoted = {kTextInLog, "glsl.error-directive.compile-fails"_rule,
                        "glsl.invalid.rejected-by-link"_rule, "glsl.invalid.compile-fails-es"_rule};
  const Rules whole = {kTextInLog, kRoomInLog};
  std::vector<Directive> directives;
  for (const Stage& stage : kStages) {
    directives.push_back(
        {.description = {std::string(stage.name),
                         format("#error in a {} shader fails the shader, and is quoted.",
                                stage.name),
                         quoted,
                         shaders_in(stage),
                         {stage.need}},
         .stage = &stage});
  }
  catalog.family("directive", quotes_message).add(directives);
  catalog.family("directive", quotes_message)
      .add({
          {{"oldest", "#error in the oldest language version fails the shader, and is quoted.",
            quoted, kShaders},
           Language::oldest},
          {{"es_300",
            "#error in ESSL 3.00 fails the shader, and is quoted.",
            quoted,
            kShader,
            {need::es}},
           Language::es_300},
          {{"newest", "#error in the newest language version fails the shader, and is quoted.",
            quoted, kShaders},
           Language::newest},
          {.description = {"in_else",
                           "#error in the branch that is taken fails the shader, and is quoted.",
                           quoted, kShaders},
           .before = "#if 0\n#else\n",
           .after = "#endif\n"},
          {.description = {"after_code",
                           "#error after a declaration fails the shader, and is quoted.", quoted,
                           kShaders},
           .before = "const bool first = true;\n"},
          {.description = {"last_line",
                           "#error after the main function fails the shader, and is quoted.",
                           quoted, kShaders},
           .ends_source = true},
          {.description =
               {"indented",
                "#error after white space and a comment fails the shader, and is quoted.", quoted,
                kShaders},
           .before = " \t/* here */ "},
          {.description = {"nested",
                           "#error inside two conditions fails the shader, and is quoted.", quoted,
                           kShaders},
           .before = "#ifndef UNSET\n#if 0\n#elif 1\n",
           .after = "#endif\n#endif\n"},
          {.description = {"punctuation", "A message with operators in it is quoted whole.", quoted,
                           kShaders},
           .filler = "; , ( ) [ ] { } = + - * / ^ ~ < > ! & | ? : .",
           .repeats = 1},
          {.description = {"numbers", "A message with numbers in it is quoted whole.", quoted,
                           kShaders},
           .filler = "7041",
           .repeats = 2},
          {.description = {"spelling", "Numbers and names in a message keep their spelling.",
                           quoted, kShaders},
           .filler = "0x7Fe1 0177 1.50e3 MixedCase",
           .repeats = 1},
          {.description = {"after_warning",
                           "#error after a warning fails the shader, and is quoted.", quoted,
                           kShaders},
           .before = "#extension GL_no_such_extension : warn\n"},
          {.description = {"percent_signs",
                           "A message that looks like a printf format is quoted whole.", quoted,
                           kShaders},
           .filler = "%s %d %% %x",
           .repeats = 3},
          {.description = {"long", "A message of 300 bytes is quoted whole.", whole, kShaders},
           .filler = "padding_word",
           .repeats = 22},
          {.description = {"very_long", "A message of 5000 bytes is quoted whole.", whole,
                           kShaders},
           .filler = "padding_word",
           .repeats = 385},
      });
  catalog.family("directive")
      .add({
          {{"longest", "A message of 70 KB is quoted whole.", {kTextInLog, kRoomInLog}, kShaders},
           quotes_longest_message},
          {{"bare", "#error with no message fails the shader.", quoted, kShaders},
           fails_without_message},
          {{"skipped",
            "#error in a branch that is not taken does nothing.",
            {"shader-log.compile.status"_rule},
            kShaders},
           ignores_skipped_directive},
      });
}

}  // namespace infolog
