// What #line does to the numbers in messages.
#include "cases/checks/locating.hpp"
#include "cases/compiler/placing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void obeys_line_directive(Probe& probe, const Getter& getter, const LocationRow& row) {
  const Placement placement = place(probe, getter, row);
  const bool is_old = !placement.glsl.es() && placement.glsl.version() < 330;
  expect_located(probe, getter,
                 is_old ? "glsl.line-directive.old"_rule : "glsl.line-directive.new"_rule,
                 placement, Field::line, row.expected + (is_old ? 1 : 0));
}

/// Checks plain string numbers first, so that a driver that never counts them is blamed only once.
void numbers_next_string_after_directive(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  if (!expect_located(probe, getter, "glsl.diagnostic.string-number"_rule,
                      {glsl, mistake::directive, {glsl.header(), "\n"}}, Field::string, 1)) {
    inconclusive("source strings are not counted at all");
  }
  expect_located(probe, getter, "glsl.line-directive.string-number"_rule,
                 {glsl, mistake::directive, {glsl.header() + "#line 100 7\n\n", "\n"}},
                 Field::string, 8);
}

}  // namespace

void add_renumber_cases(Catalog& catalog) {
  using namespace mistake;  // NOLINT(*-using-namespace)
  const Rules rules = {"glsl.line-directive.new"_rule, "glsl.line-directive.old"_rule};
  std::vector<LocationRow> rows;
  for (const Stage& stage : kStages) {
    rows.push_back(
        {.description = {std::string(stage.name),
                         format("#line 700 renumbers the next line of a {} shader.", stage.name),
                         rules,
                         shaders_in(stage),
                         {stage.need}},
         .lead = {"#line 700\n"},
         .expected = 700,
         .mistake = unknown_name,
         .language = Language::usual,
         .stage = &stage});
  }
  catalog.family("renumber", obeys_line_directive).add(rows);
  catalog.family("renumber", obeys_line_directive)
      .add({
          {.description = {"directive", "#line 700 renumbers the #error after it.", rules,
                           kShaders},
           .lead = {"#line 700\n"},
           .expected = 700},
          {.description = {"oldest",
                           "#line 700 renumbers the next line in the oldest language version.",
                           rules, kShaders},
           .lead = {"#line 700\n"},
           .expected = 700,
           .mistake = unknown_name,
           .language = Language::oldest},
          {.description = {"directive_oldest",
                           "#line 700 renumbers an #error in the oldest language version.", rules,
                           kShaders},
           .lead = {"#line 700\n"},
           .expected = 700,
           .mistake = directive,
           .language = Language::oldest},
          {.description =
               {"before_330",
                "#line 700 makes the next line 701 in the last version with the old meaning.",
                rules,
                kShaders,
                {need::desktop}},
           .lead = {"#line 700\n"},
           .expected = 700,
           .mistake = unknown_name,
           .language = Language::before_330},
          {.description = {"es_300",
                           "#line 700 makes the next line 700 in ESSL 3.00.",
                           rules,
                           kShader,
                           {need::es}},
           .lead = {"#line 700\n"},
           .expected = 700,
           .mistake = unknown_name,
           .language = Language::es_300},
          {.description = {"newest",
                           "#line 700 renumbers the next line in the newest language version.",
                           rules, kShaders},
           .lead = {"#line 700\n"},
           .expected = 700,
           .mistake = unknown_name,
           .language = Language::newest},
          {.description = {"counts_on", "Lines count on from #line 700.", rules, kShaders},
           .lead = {"#line 700\n\n\n\n"},
           .expected = 703,
           .mistake = unknown_name},
          {.description = {"backwards", "A second #line may give a smaller number.", rules,
                           kShaders},
           .lead = {"#line 700\n\n#line 31\n"},
           .expected = 31,
           .mistake = unknown_name},
          {.description = {"large", "#line takes a number that needs more than 16 bits.", rules,
                           kShaders},
           .lead = {"#line 70001\n"},
           .expected = 70001,
           .mistake = unknown_name},
          {.description = {"with_string_oldest",
                           "#line 100 7 renumbers the next line in the oldest language version.",
                           rules, kShaders},
           .lead = {"#line 100 7\n"},
           .expected = 100,
           .mistake = unknown_name,
           .language = Language::oldest},
          {.description = {"grammar", "#line 700 renumbers the syntax error after it.", rules,
                           kShaders},
           .lead = {"#line 700\n"},
           .expected = 700,
           .mistake = grammar},
          {.description = {"warning", "#line 700 renumbers the warning after it.", rules, kShaders},
           .lead = {"#line 700\n"},
           .expected = 700,
           .mistake = warning},
          {.description = {"with_string", "#line 100 7 renumbers the next line.", rules, kShaders},
           .lead = {"#line 100 7\n"},
           .expected = 100,
           .mistake = unknown_name},
      });
  const Rules string = {"glsl.line-directive.string-number"_rule};
  catalog.family("renumber", reports_string_number)
      .add({
          {.description = {"string", "After #line 100 7, #error is reported in string 7.", string,
                           kShaders},
           .lead = {"#line 100 7\n"},
           .expected = 7},
          {.description = {"string_unknown_name",
                           "After #line 100 7, an unknown name is reported in string 7.", string,
                           kShaders},
           .lead = {"#line 100 7\n"},
           .expected = 7,
           .mistake = unknown_name},
          {.description = {"string_grammar",
                           "After #line 100 7, a syntax error is reported in string 7.", string,
                           kShaders},
           .lead = {"#line 100 7\n"},
           .expected = 7,
           .mistake = grammar},
          {.description = {"string_warning",
                           "After #line 100 7, a warning is reported in string 7.", string,
                           kShaders},
           .lead = {"#line 100 7\n"},
           .expected = 7,
           .mistake = warning},
          {.description = {"string_is_kept",
                           "After #line 100 7, #line 200 alone stays in string 7.", string,
                           kShaders},
           .lead = {"#line 100 7\n#line 200\n"},
           .expected = 7},
      });
  catalog.family("renumber")
      .add({
          {{"next_string", "After #line 100 7, the next source string is string 8.", string,
            kShaders},
           numbers_next_string_after_directive},
      });
}

}  // namespace infolog
