// What a run prints.
#include "harness/base/text.hpp"
#include "reports/terminal/screen.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

class Terminal : public Sandbox {};

size_t widest_line(std::string_view text) {
  size_t widest = 0;
  for (const std::string_view line : split_lines(text)) widest = std::max(widest, width_of(line));
  return widest;
}

TEST_F(Terminal, AGreenRunOfOneDeviceFitsOnAScreen) {
  const infolog::Run run = this->run("--driver llvmpipe " + kRecorded, "COLUMNS=80");
  EXPECT_EQ(last.status, 0);
  EXPECT_LE(split_lines(last.out).size(), 45) << last.out;
  EXPECT_LE(widest_line(last.out), 80) << last.out;
  EXPECT_THAT(last.out,
              testing::ContainsRegex("MUST broken.*Reading +Errors.*A compile leaves the log"));
  EXPECT_THAT(run.targets.at(0).exercised, Contains("begin-end.invalid-operation"));
  EXPECT_THAT(run.targets.at(1).exercised, Not(Contains("begin-end.invalid-operation")));

  const std::string verbose = shell("COLUMNS=140 infolog report out --verbose").out;
  EXPECT_THAT(verbose,
              testing::ContainsRegex("null_length.*KNOWN: A compile leaves.*advice .*rerun"));
  EXPECT_GT(widest_line(verbose), 100);
  EXPECT_LE(widest_line(verbose), 140);
}

TEST_F(Terminal, ARedRunEndsWithItsNewFailures) {
  write("b/faulty-core-fails.txt", "shader.errors.int_min_size,Fail\n");
  run_faulty(
      "int_min_accepted,lines_from_zero",
      "--profile core --baseline b --case shader.errors.int_min_size --case shader.line.vertex");
  EXPECT_THAT(last.out,
              testing::ContainsRegex(
                  "Known faults.*A negative bufSize.*\nNEW: A message gives the wrong line\n.*"
                  "clause +GLSL.*shader +1 \\| #version.*log +0:.*expected.*observed.*"
                  "rerun .*infolog run.*repro .*infolog repro.*\n\nRed\\. [^\n]*1 new failure"));
}

TEST_F(Terminal, FitsTheWindow) {
  run_faulty("lines_from_zero", "--profile core --case 'shader.line.*'");
  const auto printed = [&](int columns) {
    return shell(format("NO_COLOR=1 script -qec 'stty cols {}; unset COLUMNS; infolog report out' "
                        "/dev/null",
                        columns))
        .out;
  };
  EXPECT_LE(widest_line(printed(85)), 85);
  EXPECT_GT(widest_line(printed(130)), 100);
}

}  // namespace
}  // namespace infolog
