// The source string that a message gives, and the line within it.
#include "cases/checks/locating.hpp"
#include "cases/compiler/placing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void counts_lines_per_string(Probe& probe, const Getter& getter, const LocationRow& row) {
  const Placement placement = place(probe, getter, row);
  const bool is_disputed = placement.glsl.es() && placement.glsl.version() >= 300;
  expect_located(probe, getter,
                 is_disputed ? "glsl.diagnostic.line-per-string-es3"_rule
                             : "glsl.diagnostic.line-per-string"_rule,
                 placement, Field::line, row.expected);
}

}  // namespace

void add_strings_cases(Catalog& catalog) {
  const Rules string = {"glsl.diagnostic.string-number"_rule};
  const std::vector<std::string> three = {"\n\n", "\n\n\n\n", "\n"};
  catalog.family("strings", reports_string_number)
      .add({
          {.description = {"only", "#error in the only string is reported in that string.", string,
                           kShaders},
           .lead = {"\n"},
           .expected = 0},
          {.description = {"only_unknown_name",
                           "An unknown name in the only string is reported in that string.", string,
                           kShaders},
           .lead = {"\n"},
           .expected = 0,
           .mistake = mistake::unknown_name},
          {.description = {"second_warning",
                           "A warning in the second string is reported in that string.", string,
                           kShaders},
           .lead = {"\n", "\n"},
           .expected = 1,
           .mistake = mistake::warning},
          {.description =
               {"after_empty",
                "#error in a string that follows an empty one is reported in that string.", string,
                kShaders},
           .lead = {"\n", "", "\n"},
           .expected = 2},
          {.description = {"second_unknown_name",
                           "An unknown name in the second string is reported in that string.",
                           string, kShaders},
           .lead = {"\n", "\n"},
           .expected = 1,
           .mistake = mistake::unknown_name},
          {.description = {"third", "#error in the third string is reported in that string.",
                           string, kShaders},
           .lead = three,
           .expected = 2},
      });
  const Rules per_string = {"glsl.diagnostic.line-per-string"_rule,
                            "glsl.diagnostic.line-per-string-es3"_rule};
  catalog.family("strings", counts_lines_per_string)
      .add({
          {.description = {"line_in_third",
                           "A mistake on line 2 of the third string is reported on line 2.",
                           per_string, kShaders},
           .lead = three,
           .expected = 2},
          {.description = {"create_program",
                           "glCreateShaderProgramv reports line 2 of the third string as line 2.",
                           per_string,
                           kProgram,
                           {need::pipelines}},
           .lead = three,
           .expected = 2},
          {.description = {"line_in_third_oldest",
                           "Line 2 of the third string is line 2 in the oldest language version.",
                           per_string, kShaders},
           .lead = three,
           .expected = 2,
           .mistake = mistake::directive,
           .language = Language::oldest},
      });
}

}  // namespace infolog
