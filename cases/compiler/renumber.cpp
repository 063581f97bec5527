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

}  // namespace

void add_renumber_cases(Catalog& catalog) {
  using namespace mistake;  // NOLINT(*-using-namespace)
  const Rules rules = {"glsl.line-directive.new"_rule, "glsl.line-directive.old"_rule};
  std::vector<LocationRow> rows;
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

}  // namespace infolog
