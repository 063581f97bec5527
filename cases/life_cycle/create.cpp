// glCreateShaderProgramv.
#include "cases/checks/compiling.hpp"
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

struct InStage {
  Description description;
  const Stage* stage;
};

void passes_compile_log_on(Probe& probe, const Getter& getter, const InStage& row) {
  const Glsl glsl = language(probe, getter, Language::usual, *row.stage);
  const std::string word = probe.unique_word();
  const Object program = create_separable(probe, getter, *row.stage,
                                          {glsl.header(), "#error " + word + '\n', glsl.main()});
  const Rule& rule = "create-program.compile-failure"_rule;
  if (!probe.expect(rule, "the program returned", is_not(program.name, 0))) return;
  probe.expect(rule, "LINK_STATUS", is(status(probe, program), GL_FALSE));
  probe.expect("create-program.compile-log-copied"_rule, "the program's log",
               mentions(check_every_read(probe, program), word));
}

/// The log of a compile that succeeds, or that is long, has to arrive as well.
template <bool succeeds>
void passes_whole_log_on(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  const auto source_with = [&](const std::string& word) {
    return succeeds ? warning_source(glsl, word)
                    : glsl.header() + "#error " + repeat("padding_word ", 385) +
                          (word + '\n' + glsl.main());
  };
  const std::string control = probe.unique_word();
  if (!mentions(checked_log(probe, compile(probe, getter, kVertex, {source_with(control)})),
                control)
           .holds) {
    inconclusive("a shader's own log would not have had this text");
  }
  const std::string word = probe.unique_word();
  const Object program = create_separable(probe, getter, kVertex, {source_with(word)});
  probe.expect("create-program.compile-log-copied"_rule, "the program's log",
               mentions(checked_log(probe, program), word));
}

void relink_forgets_compile_log(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  const Glsl glsl(probe.context());
  Object program = create_separable(probe, getter, kVertex, {glsl.shader("#error " + word + '\n')});
  if (program.name.value == 0) inconclusive("no program was returned");
  rebuild(probe, program, Outcome::success);
  probe.expect("program-log.link.overwrites"_rule, "the log after a link",
               omits(checked_log(probe, program), word));
}

template <GLenum type, int count, GLenum code>
void refuses_arguments(Probe& probe, const Getter& /*getter*/) {
  const Rule& rule = "create-program.bad-arguments"_rule;
  const std::vector<Text> source = {Glsl(probe.context()).shader("")};
  const Strings strings(source);
  Int program;
  expect_refused(probe, {rule, code}, [&] {
    program = probe.get(gl::CreateShaderProgramv, type, count, strings.pointer());
  });
  probe.expect(rule, "the program returned", is(program, 0));
}

}  // namespace

void add_create_cases(Catalog& catalog) {
  const Rule& copied = "create-program.compile-log-copied"_rule;
  std::vector<InStage> rows;
  for (const Stage& stage : kStages) {
    rows.push_back({{std::string(stage.name),
                     format("glCreateShaderProgramv logs the #error of a {} shader.", stage.name),
                     {copied, "create-program.compile-failure"_rule},
                     kProgram,
                     {need::pipelines, stage.need}},
                    &stage});
  }
  catalog.family("create", passes_compile_log_on).add(rows);
  const Rules arguments = {"create-program.bad-arguments"_rule};
  const Needs pipelines = {need::pipelines};
  const Needs errors = {need::pipelines, need::errors};
  catalog.family("create").add({
      {{"warning",
        "glCreateShaderProgramv logs a compiler warning.",
        {copied},
        kProgram,
        pipelines},
       passes_whole_log_on<true>},
      {{"long_log",
        "glCreateShaderProgramv keeps all of a 5000-byte compile log.",
        {copied},
        kProgram,
        pipelines},
       passes_whole_log_on<false>},
      {{"relinked",
        "A good link replaces the log from glCreateShaderProgramv.",
        {"program-log.link.overwrites"_rule},
        kProgram,
        pipelines},
       relink_forgets_compile_log},
      {{"bad_type", "glCreateShaderProgramv refuses a stage that does not exist.", arguments,
        kProgram, errors},
       refuses_arguments<GL_TEXTURE_2D, 1, GL_INVALID_ENUM>},
      {{"negative_count", "glCreateShaderProgramv refuses a count of -1.", arguments, kProgram,
        errors},
       refuses_arguments<GL_VERTEX_SHADER, -1, GL_INVALID_VALUE>},
  });
}

}  // namespace infolog
