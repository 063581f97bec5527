#include "harness/results/diagnostics.hpp"

#include "tests/examples.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

constexpr const char* kLocated[] = {
    "{0}:{1}(9): error: {2}",      "{0}:{1}(1): preprocessor error: {2}",
    "{0}({1}) : error C1008: {2}", "ERROR: {0}:{1}: {2}",
    "  ERROR: {0}:{1}:{2}\r",      "{0}:{1}: S0001: {2}",
};

TEST(Diagnostics, EveryKnownShapeGivesBackItsNumbers) {
  std::mt19937 random(4);
  for (int i = 0; i < 2000; ++i) {
    const int string = static_cast<int>(random() % 100);
    const int line = static_cast<int>(random() % 100000);
    const std::string log =
        "A banner\n" +
        format(fmt::runtime(kLocated[i % std::size(kLocated)]), string, line, "'x' : 3:4: wrong") +
        '\n';
    const std::vector<Diagnostic> found = parse_diagnostics(log);
    ASSERT_EQ(found.size(), 1) << log;
    EXPECT_EQ(found[0].string, string);
    EXPECT_EQ(found[0].line, line);
    EXPECT_EQ(found[0].text, "'x' : 3:4: wrong");
    EXPECT_EQ(std::stoi(log.substr(found[0].line_offset)), line);
  }
}

TEST(Diagnostics, ColumnsWarningsAndPaths) {
  const Diagnostic found = parse_diagnostics("\"/a/b.glsl\":3(14): warning: odd").at(0);
  EXPECT_EQ(found.path, "/a/b.glsl");
  EXPECT_EQ(found.string, std::nullopt);
  EXPECT_EQ(found.column, 14);
  EXPECT_TRUE(found.warning);
}

TEST(Diagnostics, TheLineMayComeFirst) {
  const Diagnostic found = parse_diagnostics("(12:0) : error : wrong").at(0);
  EXPECT_EQ(found.line, 12);
  EXPECT_EQ(found.string, std::nullopt);
}

TEST(Diagnostics, SomeHaveNoLine) {
  for (const char* log : {"error: no main", "(0) : error C5145: no position",
                          "ERROR: 0:?: '' : odd", "L0007 no match"}) {
    EXPECT_EQ(parse_diagnostics(log).at(0).line, std::nullopt) << log;
  }
}

TEST(Diagnostics, BannersCountsAndSuccessAreNone) {
  for (const char* log :
       {"No errors.", "Vertex info\n-----------\n",
        "ERROR: 2 compilation errors.  No code generated.",
        "ERROR: error(#273) 1 compilation errors.", "Zeile 3, Quelle 0: falsch", " \n"}) {
    EXPECT_THAT(parse_diagnostics(log), IsEmpty()) << log;
  }
}

TEST(Diagnostics, OffsetsStayInsideAnyLog) {
  std::mt19937 random(5);
  for (int i = 0; i < 5000; ++i) {
    const std::string log = "0:" + random_bytes(random, 30);
    for (const Diagnostic& found : parse_diagnostics(log)) ASSERT_LT(found.line_offset, log.size());
  }
}

TEST(Diagnostics, AnglesUnknownPlaceAndItsTokenOfTwoLines) {
  const std::vector<Diagnostic> found =
      parse_diagnostics("ERROR: -1:-1: '\n' : #version must come first\nWARNING: 0:? : '' : odd\n");
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].line, std::nullopt);
  EXPECT_EQ(found[0].text, "'\\n' : #version must come first");
  EXPECT_EQ(found[1].text, "'' : odd");
}

TEST(Diagnostics, VideoCoreGivesALineAtLinkTime) {
  const Diagnostic found =
      parse_diagnostics("ERROR:LEX/PARSE-2 (fragment shader, line 7) Undefined identifier").at(0);
  EXPECT_EQ(found.line, 7);
  EXPECT_EQ(found.text, "Undefined identifier");
}

TEST(Diagnostics, ABackEndHasASeverityButNoLine) {
  for (const char* log : {"C:\\fakepath(31,9-22): warning X3571: odd",
                          "program_source:12:7: warning: odd", "line 4, column 2:  warning: odd"}) {
    const Diagnostic found = parse_diagnostics(log).at(0);
    EXPECT_TRUE(found.warning) << log;
    EXPECT_EQ(found.line, std::nullopt);
    EXPECT_EQ(found.text, "odd");
  }
}

}  // namespace
}  // namespace infolog
