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
void counts_to_thirteen(Probe& probe, const Getter& getter) {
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
    rows.push_back({{std::string(stage.name),
                     format("An unknown name on line 13 of a {} shader.", stage.name),
                     line,
                     shaders_in(stage),
                     {stage.need}},
                    {blank},
                    13,
                    unknown_name,
                    Language::usual,
                    &stage});
  }
  catalog.family("line", counts_lines).add(rows);
  catalog.family("line", counts_lines)
      .add({
          {{"directive", "#error on line 13.", line, kShaders}, {blank}, 13},
          {{"grammar", "Bad grammar on line 13.", line, kShaders}, {blank}, 13, grammar},
          {{"warning", "A warning on line 13.", line, kShaders}, {blank}, 13, warning},
          {{"after_version", "A mistake right after #version.", line, kShaders},
           {""},
           2,
           unknown_name},
          {{"oldest", "Line 13 in the oldest language version.", line, kShaders},
           {blank},
           13,
           unknown_name,
           Language::oldest},
          {{"newest", "Line 13 in the newest language version.", line, kShaders},
           {blank},
           13,
           unknown_name,
           Language::newest},
          {{"far", "A mistake past line 1000.", line, kShaders},
           {std::string(1232, '\n')},
           1234,
           unknown_name},
          {{"after_comments", "An unknown name after comments of several lines.", line, kShaders},
           {comments},
           9,
           unknown_name},
          {{"directive_after_comments", "#error after comments of several lines.", line, kShaders},
           {comments},
           9},
          {{"after_comment_in_macro", "A mistake after a #define with a long comment.", line,
            kShaders},
           {"#define ONE /* a\n b\n c */ 1\n"},
           5,
           unknown_name},
          {{"after_skipped_lines", "A mistake after lines that #if leaves out.", line, kShaders},
           {"#if 0\none\ntwo\n#else\n#endif\n"},
           7,
           unknown_name},
          {{"after_long_line", "A mistake after a line of 5000 characters.", line, kShaders},
           {"// " + std::string(5000, 'x') + '\n'},
           3,
           unknown_name},
          {{"after_macro_call", "A mistake after a macro call of three lines.", line, kShaders},
           {"#define SAME(x) x\nconst bool one = SAME(\ntrue\n);\n"},
           6,
           unknown_name},
          {{"after_warning", "A mistake that follows a warning.", line, kShaders},
           {"#extension GL_no_such_extension : warn\n\n"},
           4,
           unknown_name},
          {{"after_directives", "A mistake after other directives.", line, kShaders},
           {"#define ONE 1\n#undef ONE\n#extension all : disable\n#pragma debug(off)\n#\n"},
           7,
           unknown_name},
          {{"crlf", "An unknown name after lines that end in CR+LF.", crlf, kShaders},
           {"\r\n// one\r\n\r\n/* two\r\n*/\r\n"},
           7,
           unknown_name},
          {{"directive_crlf", "#error after lines that end in CR+LF.", crlf, kShaders},
           {"\r\n// one\r\n\r\n"},
           5},
          {{"cr", "A mistake after lines that end in CR.", crlf, kShaders},
           {" \r \r \r \r"},
           6,
           unknown_name},
          {{"cr_oldest", "Lines that end in CR, in the oldest language version.", crlf, kShaders},
           {" \r \r \r \r"},
           6,
           directive,
           Language::oldest},
          {{"crlf_oldest", "Lines that end in CR+LF, in the oldest language version.", crlf,
            kShaders},
           {"\r\n\r\n\r\n"},
           5,
           unknown_name,
           Language::oldest},
          {{"crlf_continuation",
            "A mistake after a backslash and CR+LF.",
            joined,
            kShaders,
            {kContinuation}},
           {"#define SUM 1 + \\\r\n 2\r\n"},
           4,
           unknown_name,
           Language::newest},
          {{"comment_continuation",
            "A mistake after a comment that a backslash prolongs.",
            joined,
            kShaders,
            {kContinuation}},
           {"// one \\\n two\n"},
           4,
           unknown_name,
           Language::newest},
          {{"continuation",
            "An unknown name after lines joined by backslashes.",
            joined,
            kShaders,
            {kContinuation}},
           {"#define SUM 1 + \\\n 2 + \\\n 3\n"},
           5,
           unknown_name,
           Language::newest},
          {{"directive_continuation",
            "#error after lines joined by backslashes.",
            joined,
            kShaders,
            {kContinuation}},
           {"const bool one = \\\n true;\n"},
           4,
           directive,
           Language::newest},
      });
  catalog.family("line").add({
      {{"create_program",
        "Line 13 in the log of glCreateShaderProgramv.",
        line,
        kProgram,
        {need::pipelines}},
       counts_to_thirteen<false>},
      {{"recompiled", "Line 13 in a shader's second compile.", line, kShaders},
       counts_to_thirteen<true>},
      {{"no_version", "Lines 1 and 12 of a shader without #version.", line, kShaders},
       counts_lines_without_version},
  });
}

}  // namespace infolog
