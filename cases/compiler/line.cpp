// The line that a message gives.
#include <algorithm>
#include "cases/checks/locating.hpp"
#include "cases/compiler/placing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void counts_lines(Probe& probe, const Getter& getter, const LocationRow& row) {
  const Placement placement = place(probe, getter, row);
  const auto more_header = static_cast<int>(std::ranges::count(placement.glsl.header(), '\n') - 1);
  expect_located(probe, getter, row.description.rules.front(), placement, Field::line,
                 row.expected + more_header);
}

template <bool recompiled>
void reports_line_13(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  expect_located(probe, getter, "glsl.diagnostic.line-number"_rule,
                 {glsl, mistake::unknown_name, {glsl.header() + std::string(11, '\n')}, recompiled},
                 Field::line, 13);
}

void counts_lines_without_version(Probe& probe, const Getter& getter) {
  const Glsl glsl = language(probe, getter, Language::oldest);
  if (glsl.version() > 110) skip("needs #version 110, the version of a shader that names none");
  for (const int line : {1, 12}) {
    expect_located(probe, getter, "glsl.diagnostic.line-number"_rule,
                   {glsl, mistake::directive, {std::string(line - 1, '\n')}}, Field::line, line);
  }
}

constexpr gl::Need kContinuation{"OpenGL 4.2 or OpenGL ES 3.0", 42, 30};

}  // namespace

void add_line_cases(Catalog& catalog) {
  using namespace mistake;  // NOLINT(*-using-namespace)
  const Rules line = {"glsl.diagnostic.line-number"_rule};
  const Rules crlf = {"glsl.diagnostic.crlf"_rule};
  const Rules joined = {"glsl.diagnostic.continuation"_rule};
  const std::string blank(11, '\n');
  const std::string comments = "/* one\n two\n\n */\n// three\n/**/ /*\n*/\n";
  std::vector<LocationRow> rows;
  for (const Stage& stage : kStages) {
    rows.push_back(
        {.description = {std::string(stage.name),
                         format("An unknown name on line 13 of a {} shader is reported on line 13.",
                                stage.name),
                         line,
                         shaders_in(stage),
                         {stage.need}},
         .lead = {blank},
         .expected = 13,
         .mistake = unknown_name,
         .language = Language::usual,
         .stage = &stage});
  }
  catalog.family("line", counts_lines).add(rows);
  catalog.family("line", counts_lines)
      .add({
          {.description = {"directive", "#error on line 13 is reported on line 13.", line,
                           kShaders},
           .lead = {blank},
           .expected = 13},
          {.description = {"grammar", "A syntax error on line 13 is reported on line 13.", line,
                           kShaders},
           .lead = {blank},
           .expected = 13,
           .mistake = grammar},
          {.description = {"warning", "A warning on line 13 is reported on line 13.", line,
                           kShaders},
           .lead = {blank},
           .expected = 13,
           .mistake = warning},
          {.description = {"after_version",
                           "A mistake right after #version is reported on its own line.", line,
                           kShaders},
           .lead = {""},
           .expected = 2,
           .mistake = unknown_name},
          {.description = {"oldest",
                           "A mistake on line 13 is reported there in the oldest language version.",
                           line, kShaders},
           .lead = {blank},
           .expected = 13,
           .mistake = unknown_name,
           .language = Language::oldest},
          {.description = {"newest",
                           "A mistake on line 13 is reported there in the newest language version.",
                           line, kShaders},
           .lead = {blank},
           .expected = 13,
           .mistake = unknown_name,
           .language = Language::newest},
          {.description = {"far", "A mistake past line 1000 is reported on its own line.", line,
                           kShaders},
           .lead = {std::string(1232, '\n')},
           .expected = 1234,
           .mistake = unknown_name},
          {.description =
               {"after_comments",
                "An unknown name after comments of several lines is reported on its own line.",
                line, kShaders},
           .lead = {comments},
           .expected = 9,
           .mistake = unknown_name},
          {.description = {"directive_after_comments",
                           "#error after comments of several lines is reported on its own line.",
                           line, kShaders},
           .lead = {comments},
           .expected = 9},
          {.description =
               {"after_comment_in_macro",
                "A mistake after a #define with a long comment is reported on its own line.", line,
                kShaders},
           .lead = {"#define ONE /* a\n b\n c */ 1\n"},
           .expected = 5,
           .mistake = unknown_name},
          {.description = {"after_skipped_lines",
                           "A mistake after lines that #if leaves out is reported on its own line.",
                           line, kShaders},
           .lead = {"#if 0\none\ntwo\n#else\n#endif\n"},
           .expected = 7,
           .mistake = unknown_name},
          {.description = {"after_long_line",
                           "A mistake after a line of 5000 characters is reported on its own line.",
                           line, kShaders},
           .lead = {"// " + std::string(5000, 'x') + '\n'},
           .expected = 3,
           .mistake = unknown_name},
          {.description =
               {"after_macro_call",
                "A mistake after a macro call of three lines is reported on its own line.", line,
                kShaders},
           .lead = {"#define SAME(x) x\nconst bool one = SAME(\ntrue\n);\n"},
           .expected = 6,
           .mistake = unknown_name},
          {.description = {"after_warning",
                           "A mistake that follows a warning is reported on its own line.",
                           {line[0], "any-log.length.includes-nul"_rule},
                           kShaders},
           .lead = {"#extension GL_no_such_extension : warn\n\n"},
           .expected = 4,
           .mistake = unknown_name},
          {.description = {"after_directives",
                           "A mistake after other directives is reported on its own line.", line,
                           kShaders},
           .lead = {"#define ONE 1\n#undef ONE\n#extension all : disable\n#pragma debug(off)\n#\n"},
           .expected = 7,
           .mistake = unknown_name},
          {.description =
               {"crlf",
                "An unknown name after lines that end in CR+LF is reported on its own line.", crlf,
                kShaders},
           .lead = {"\r\n// one\r\n\r\n/* two\r\n*/\r\n"},
           .expected = 7,
           .mistake = unknown_name},
          {.description = {"directive_crlf",
                           "#error after lines that end in CR+LF is reported on its own line.",
                           crlf, kShaders},
           .lead = {"\r\n// one\r\n\r\n"},
           .expected = 5},
          {.description = {"cr",
                           "A mistake after lines that end in CR is reported on its own line.",
                           crlf, kShaders},
           .lead = {" \r \r \r \r"},
           .expected = 6,
           .mistake = unknown_name},
          {.description = {"cr_oldest",
                           "Lines that end in CR are counted in the oldest language version.", crlf,
                           kShaders},
           .lead = {" \r \r \r \r"},
           .expected = 6,
           .mistake = directive,
           .language = Language::oldest},
          {.description = {"crlf_oldest",
                           "Lines that end in CR+LF count once in the oldest language version.",
                           crlf, kShaders},
           .lead = {"\r\n\r\n\r\n"},
           .expected = 5,
           .mistake = unknown_name,
           .language = Language::oldest},
          {.description = {"crlf_continuation",
                           "A mistake after a backslash and CR+LF is reported on its own line.",
                           joined,
                           kShaders,
                           {kContinuation}},
           .lead = {"#define SUM 1 + \\\r\n 2\r\n"},
           .expected = 4,
           .mistake = unknown_name,
           .language = Language::newest},
          {.description =
               {"comment_continuation",
                "A mistake after a comment that a backslash prolongs is reported on its own line.",
                joined,
                kShaders,
                {kContinuation}},
           .lead = {"// one \\\n two\n"},
           .expected = 4,
           .mistake = unknown_name,
           .language = Language::newest},
          {.description =
               {"continuation",
                "An unknown name after lines joined by backslashes is reported on its own line.",
                joined,
                kShaders,
                {kContinuation}},
           .lead = {"#define SUM 1 + \\\n 2 + \\\n 3\n"},
           .expected = 5,
           .mistake = unknown_name,
           .language = Language::newest},
          {.description = {"directive_continuation",
                           "#error after lines joined by backslashes is reported on its own line.",
                           joined,
                           kShaders,
                           {kContinuation}},
           .lead = {"const bool one = \\\n true;\n"},
           .expected = 4,
           .mistake = directive,
           .language = Language::newest},
      });
  catalog.family("line").add({
      {{"create_program",
        "A mistake on line 13 is reported there by glCreateShaderProgramv.",
        line,
        kProgram,
        {need::pipelines}},
       reports_line_13<false>},
      {{"recompiled", "A mistake on line 13 is reported there in a shader's second compile.", line,
        kShaders},
       reports_line_13<true>},
      {{"no_version", "Mistakes on lines 1 and 12 of a shader without #version are reported there.",
        line, kShaders},
       counts_lines_without_version},
  });
}

}  // namespace infolog
