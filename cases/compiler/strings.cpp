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

}  // namespace infolog
