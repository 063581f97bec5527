// Where a message says the mistake is.
#include <algorithm>

#include "cases/checks/locating.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

struct Row {
  Head head;
  std::vector<std::string> lead;  ///< Source strings; the header goes before the first.
  int expected;                   ///< A line as if the header were one line, or a string number.
  std::string_view mistake = mistake::directive;
  Language language = Language::usual;
  const Stage* stage = &kVertex;
};

Placement place(Probe& probe, const Getter& getter, const Row& row) {
  Placement placement{language(probe, getter, row.language, *row.stage), row.mistake, row.lead};
  placement.lead.front().insert(0, placement.glsl.header());
  return placement;
}

void counts_lines(Probe& probe, const Getter& getter, const Row& row) {
  const Placement placement = place(probe, getter, row);
  const auto more_header = static_cast<int>(std::ranges::count(placement.glsl.header(), '\n') - 1);
  expect_located(probe, getter, row.head.rules.front(), placement, Field::line,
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

void counts_lines_per_string(Probe& probe, const Getter& getter, const Row& row) {
  const Placement placement = place(probe, getter, row);
  const bool is_disputed = placement.glsl.es() && placement.glsl.version() >= 300;
  expect_located(probe, getter,
                 is_disputed ? "glsl.diagnostic.line-per-string-es3"_rule
                             : "glsl.diagnostic.line-per-string"_rule,
                 placement, Field::line, row.expected);
}

void obeys_line_directive(Probe& probe, const Getter& getter, const Row& row) {
  const Placement placement = place(probe, getter, row);
  const bool is_old = !placement.glsl.es() && placement.glsl.version() < 330;
  expect_located(probe, getter,
                 is_old ? "glsl.line-directive.old"_rule : "glsl.line-directive.new"_rule,
                 placement, Field::line, row.expected + (is_old ? 1 : 0));
}

void numbers_strings(Probe& probe, const Getter& getter, const Row& row) {
  expect_located(probe, getter, row.head.rules.front(), place(probe, getter, row), Field::string,
                 row.expected);
}

/// A driver that never counts strings has one fault, not two.
void counts_on_from_directive(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  if (!expect_located(probe, getter, "glsl.diagnostic.string-number"_rule,
                      {glsl, mistake::directive, {glsl.header(), "\n"}}, Field::string, 1)) {
    inconclusive("source strings are not counted at all");
  }
  expect_located(probe, getter, "glsl.line-directive.string-number"_rule,
                 {glsl, mistake::directive, {glsl.header() + "#line 100 7\n\n", "\n"}},
                 Field::string, 8);
}

constexpr gl::Need kContinuation{"OpenGL 4.2 or OpenGL ES 3.0", 42, 30};

void add_line_rows(Catalog& catalog) {
  using namespace mistake;  // NOLINT(*-using-namespace)
  const Rules line = {"glsl.diagnostic.line-number"_rule};
  const Rules crlf = {"glsl.diagnostic.crlf"_rule};
  const Rules joined = {"glsl.diagnostic.continuation"_rule};
  const std::string blank(11, '\n');
  const std::string comments = "/* one\n two\n\n */\n// three\n/**/ /*\n*/\n";
  std::vector<Row> rows;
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

void add_string_rows(Catalog& catalog) {
  const Rules string = {"glsl.diagnostic.string-number"_rule};
  const std::vector<std::string> three = {"\n\n", "\n\n\n\n", "\n"};
  catalog.family("strings", numbers_strings)
      .add({
          {{"only", "#error in the only string.", string, kShaders}, {"\n"}, 0},
          {{"only_unknown_name", "An unknown name in the only string.", string, kShaders},
           {"\n"},
           0,
           mistake::unknown_name},
          {{"second_warning", "A warning in the second string.", string, kShaders},
           {"\n", "\n"},
           1,
           mistake::warning},
          {{"after_empty", "#error in a string that follows an empty one.", string, kShaders},
           {"\n", "", "\n"},
           2},
          {{"second_unknown_name", "An unknown name in the second string.", string, kShaders},
           {"\n", "\n"},
           1,
           mistake::unknown_name},
          {{"third", "#error in the third string.", string, kShaders}, three, 2},
      });
  const Rules per_string = {"glsl.diagnostic.line-per-string"_rule,
                            "glsl.diagnostic.line-per-string-es3"_rule};
  catalog.family("strings", counts_lines_per_string)
      .add({
          {{"line_in_third", "Line 2 of the third string.", per_string, kShaders}, three, 2},
          {{"create_program",
            "Line 2 of the third string, through glCreateShaderProgramv.",
            per_string,
            kProgram,
            {need::pipelines}},
           three,
           2},
          {{"line_in_third_oldest", "Line 2 of the third string, in the oldest language version.",
            per_string, kShaders},
           three,
           2,
           mistake::directive,
           Language::oldest},
      });
}

void add_directive_rows(Catalog& catalog) {
  using namespace mistake;  // NOLINT(*-using-namespace)
  const Rules rules = {"glsl.line-directive.new"_rule, "glsl.line-directive.old"_rule};
  std::vector<Row> rows;
  for (const Stage& stage : kStages) {
    rows.push_back({{std::string(stage.name),
                     format("#line 700 in a {} shader.", stage.name),
                     rules,
                     shaders_in(stage),
                     {stage.need}},
                    {"#line 700\n"},
                    700,
                    unknown_name,
                    Language::usual,
                    &stage});
  }
  catalog.family("renumber", obeys_line_directive).add(rows);
  catalog.family("renumber", obeys_line_directive)
      .add({
          {{"directive", "#line 700, then #error.", rules, kShaders}, {"#line 700\n"}, 700},
          {{"oldest", "#line 700 in the oldest language version.", rules, kShaders},
           {"#line 700\n"},
           700,
           unknown_name,
           Language::oldest},
          {{"directive_oldest", "#line 700, then #error, in the oldest language version.", rules,
            kShaders},
           {"#line 700\n"},
           700,
           directive,
           Language::oldest},
          {{"before_330",
            "#line 700 in the last version with the old meaning.",
            rules,
            kShaders,
            {need::desktop}},
           {"#line 700\n"},
           700,
           unknown_name,
           Language::before_330},
          {{"es_300", "#line 700 in ESSL 3.00.", rules, kShader, {need::es}},
           {"#line 700\n"},
           700,
           unknown_name,
           Language::es_300},
          {{"newest", "#line 700 in the newest language version.", rules, kShaders},
           {"#line 700\n"},
           700,
           unknown_name,
           Language::newest},
          {{"counts_on", "Three lines after #line 700.", rules, kShaders},
           {"#line 700\n\n\n\n"},
           703,
           unknown_name},
          {{"backwards", "A second #line with a smaller number.", rules, kShaders},
           {"#line 700\n\n#line 31\n"},
           31,
           unknown_name},
          {{"large", "A line number that needs more than 16 bits.", rules, kShaders},
           {"#line 70001\n"},
           70001,
           unknown_name},
          {{"with_string_oldest", "The line after #line 100 7, in the oldest language version.",
            rules, kShaders},
           {"#line 100 7\n"},
           100,
           unknown_name,
           Language::oldest},
          {{"grammar", "#line 700, then bad grammar.", rules, kShaders},
           {"#line 700\n"},
           700,
           grammar},
          {{"warning", "#line 700, then a warning.", rules, kShaders},
           {"#line 700\n"},
           700,
           warning},
          {{"with_string", "The line after #line 100 7.", rules, kShaders},
           {"#line 100 7\n"},
           100,
           unknown_name},
      });
  const Rules string = {"glsl.line-directive.string-number"_rule};
  catalog.family("renumber", numbers_strings)
      .add({
          {{"string", "#line 100 7, then #error.", string, kShaders}, {"#line 100 7\n"}, 7},
          {{"string_unknown_name", "#line 100 7, then an unknown name.", string, kShaders},
           {"#line 100 7\n"},
           7,
           unknown_name},
          {{"string_grammar", "#line 100 7, then bad grammar.", string, kShaders},
           {"#line 100 7\n"},
           7,
           grammar},
          {{"string_warning", "#line 100 7, then a warning.", string, kShaders},
           {"#line 100 7\n"},
           7,
           warning},
          {{"string_is_kept", "#line 100 7, then #line 200 alone.", string, kShaders},
           {"#line 100 7\n#line 200\n"},
           7},
      });
  catalog.family("renumber")
      .add({
          {{"next_string", "#line 100 7, then #error in the next string.", string, kShaders},
           counts_on_from_directive},
      });
}

}  // namespace

void add_location_cases(Catalog& catalog) {
  add_line_rows(catalog);
  add_string_rows(catalog);
  add_directive_rows(catalog);
}

}  // namespace infolog
