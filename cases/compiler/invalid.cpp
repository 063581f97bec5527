// What the compiler has to say about plain mistakes.
#include "cases/checks/compiling.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

struct Mistake {
  Description description;
  std::string_view lines;  ///< With {} for a unique word.
  Language language = Language::usual;
  const Stage* stage = &kVertex;
};

const Rule& message_rule(const Glsl& glsl) {
  return !glsl.es() && glsl.version() <= 420 ? "glsl.invalid.message-required"_rule
                                             : "glsl.invalid.message-expected"_rule;
}

void expect_message(Probe& probe, const Compiled& compiled) {
  const Glsl& glsl = compiled.glsl;
  const bool either_log = &message_rule(glsl) == &"glsl.invalid.message-required"_rule;
  if (!either_log && compiled.status.value == GL_TRUE) {
    inconclusive("the compiler leaves this mistake to the link");
  }
  const Text log = either_log && !says_anything(compiled.log)
                       ? compiled.log + link_and_read(probe, compiled).log
                       : compiled.log;
  probe.expect(message_rule(glsl), "bytes in the log of a wrong shader, after any white space",
               at_least(visible_size(log), 1));
}

Compiled compile_mistake(Probe& probe, const Getter& getter, const Mistake& row) {
  const Glsl glsl = language(probe, getter, row.language, *row.stage);
  const std::string lines = format(fmt::runtime(row.lines), probe.unique_word());
  return compile_and_read(
      probe, getter, glsl,
      {lines.starts_with("#version") ? lines + glsl.main() : glsl.shader(lines)});
}

void rejects_and_explains(Probe& probe, const Getter& getter, const Mistake& row) {
  const Compiled compiled = compile_mistake(probe, getter, row);
  const bool es = compiled.glsl.es();
  probe.expect(es ? "glsl.invalid.compile-fails-es"_rule : "glsl.invalid.compile-fails"_rule,
               "COMPILE_STATUS", is(compiled.status, GL_FALSE));
  if (es) expect_rejected(probe, "glsl.invalid.rejected-by-link"_rule, compiled);
  expect_message(probe, compiled);
}

void explains(Probe& probe, const Getter& getter, const Mistake& row) {
  expect_message(probe, compile_mistake(probe, getter, row));
}

void tells_mistakes_apart(Probe& probe, const Getter& getter) {
  const Compiled grammar = compile_mistake(probe, getter, {{}, "const bool {} = = true;\n"});
  const Compiled meaning = compile_mistake(probe, getter, {{}, "\n\nconst bool wrong = {};\n"});
  if (!says_anything(grammar.log) || grammar.status.value == GL_TRUE) {
    inconclusive("the compiler said nothing");
  }
  probe.expect(message_rule(grammar.glsl), "the logs of two different mistakes",
               differs(meaning.log, grammar.log));
}

}  // namespace

void add_invalid_cases(Catalog& catalog) {
  const Rules message = {"glsl.invalid.message-required"_rule,
                         "glsl.invalid.message-expected"_rule};
  const Rules rejected = {"glsl.invalid.compile-fails"_rule, "glsl.invalid.compile-fails-es"_rule,
                          "glsl.invalid.rejected-by-link"_rule, message[0], message[1]};
  constexpr std::string_view kBadGrammar = "const bool {} = = true;\n";
  std::vector<Mistake> mistakes = {
      {{"character",
        "A character that the language does not have fails the shader, with a message.", rejected,
        kShaders},
       "const bool {} = @;\n"},
      {{"open_comment", "A comment that never ends fails the shader, with a message.", rejected,
        kShaders},
       "/* {}\n"},
      {{"directive", "A directive that does not exist fails the shader, with a message.", rejected,
        kShaders},
       "#{}\n"},
      {{"open_if", "#if without #endif fails the shader, with a message.", rejected, kShaders},
       "#ifndef {}\n"},
      {{"stray_endif", "#endif without #if fails the shader, with a message.", rejected, kShaders},
       "#endif\nconst bool {} = true;\n"},
      {{"open_brace", "A function that never ends fails the shader, with a message.", rejected,
        kShaders},
       "void {}() {{\n"},
      {{"version_between", "A version between two that exist fails the shader, with a message.",
        rejected, kShaders},
       "#version 125\n// {}\n"},
      {{"version", "A version that does not exist fails the shader, with a message.", rejected,
        kShaders},
       "#version 987\n// {}\n"},
      {.description =
           {"grammar_oldest",
            "A syntax error in the oldest language version fails the shader, with a message.",
            rejected, kShaders},
       .lines = kBadGrammar,
       .language = Language::oldest},
      {.description =
           {"grammar_newest",
            "A syntax error in the newest language version fails the shader, with a message.",
            rejected, kShaders},
       .lines = kBadGrammar,
       .language = Language::newest},
  };
  for (const Stage& stage : kStages) {
    if (&stage != &kVertex) {
      mistakes.push_back(
          {.description =
               {format("directive_{}", stage.name),
                format("An unknown directive in a {} shader fails the shader, with a message.",
                       stage.name),
                rejected,
                shaders_in(stage),
                {stage.need}},
           .lines = "#{}\n",
           .language = Language::usual,
           .stage = &stage});
      mistakes.push_back(
          {.description = {format("character_{}", stage.name),
                           format(
                               "A stray character in a {} shader fails the shader, with a message.",
                               stage.name),
                           rejected,
                           shaders_in(stage),
                           {stage.need}},
           .lines = "const bool {} = true; @\n",
           .language = Language::usual,
           .stage = &stage});
    }
    mistakes.push_back(
        {.description = {format("grammar_{}", stage.name),
                         format("A syntax error in a {} shader fails the shader, with a message.",
                                stage.name),
                         rejected,
                         shaders_in(stage),
                         {stage.need}},
         .lines = kBadGrammar,
         .language = Language::usual,
         .stage = &stage});
  }
  catalog.family("invalid", rejects_and_explains).add(mistakes);
  catalog.family("invalid", explains)
      .add({
          {{"unknown_name", "A name that was never declared gets a message.", message, kShaders},
           "const bool wrong = {};\n"},
          {{"unknown_function", "A function that was never declared gets a message.", message,
            kShaders},
           "bool wrong() {{ return {}(); }}\n"},
          {.description = {"unknown_name_newest",
                           "An undeclared name in the newest language version gets a message.",
                           message, kShaders},
           .lines = "const bool wrong = {};\n",
           .language = Language::newest},
          {.description = {"unknown_name_oldest",
                           "An undeclared name in the oldest language version gets a message.",
                           message, kShaders},
           .lines = "const bool wrong = {};\n",
           .language = Language::oldest,
           .stage = &kFragment},
          {{"wrong_type", "A vector where a boolean belongs gets a message.", message, kShaders},
           "const bool {} = vec2(1.0);\n"},
      });
  catalog.family("invalid").add({
      {{"stock_sentence", "Two different mistakes get two different logs.", message, kShaders},
       tells_mistakes_apart},
  });
}

}  // namespace infolog
