#include <re2/re2.h>

#include <pugixml.hpp>

#include "harness/base/escape.hpp"
#include "harness/base/text.hpp"
#include "reports/formats.hpp"
#include "reports/log_scores.hpp"
#include "reports/terminal/terminal.hpp"
#include "tests/examples.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

using enum Verdict;

TEST(Reports, StayValidWhateverTheDriverSays) {
  std::mt19937 random(10);
  for (int i = 0; i < 100; ++i) {
    const infolog::Run run = run_full_of("<b>" + random_bytes(random, 30));
    const Matrix matrix(run);
    std::vector<std::string> texts = {terminal_matrix(matrix, {}),
                                      terminal_matrix(matrix, {.is_verbose = true}),
                                      shaders_text(run), shaders_html(run), shaders_junit(run)};
    for (const OutputFile& file : matrix_files(&matrix)) texts.push_back(file.content);
    for (const std::string& text : texts) {
      ASSERT_TRUE(is_utf8(text));
      ASSERT_TRUE(std::ranges::none_of(
          text, [](char c) { return c >= 0 && c < ' ' && c != '\n' && c != '\t'; }));
    }
    ASSERT_TRUE(pugi::xml_document().load_string(junit_report(matrix).c_str()));
    ASSERT_EQ(split_lines(csv_report(matrix)).size(), 2);
  }
}

TEST(Reports, NoTextBecomesMarkup) {
  const infolog::Run run = run_full_of("\"><hostile>");
  EXPECT_THAT(html_report(Matrix(run)), Not(HasSubstr("<hostile")));
  EXPECT_THAT(shaders_html(run), Not(HasSubstr("<hostile")));
}

TEST(Reports, EachIsKnownAsOursAfterwards) {
  const infolog::Run run = run_full_of("text");
  const Matrix matrix(run);
  for (const auto& files : {matrix_files(&matrix), shader_files(&run)}) {
    for (const OutputFile& file : files) {
      EXPECT_TRUE(RE2::PartialMatch(file.content, RE2(std::string(file.signature)))) << file.name;
    }
  }
}

TEST(Reports, JunitFailsExactlyWhatTurnsTheRunRed) {
  const Finding finding{"some.rule", "the length", "3", "4"};
  const infolog::Run run = example_run({example_target(
      "a", {
               {.id = "passes", .verdict = pass},
               {.id = "skips", .verdict = skip, .reason = "needs more"},
               {.id = "warns", .verdict = warn, .broken = {"some.rule"}, .findings = {finding}},
               {.id = "fails",
                .verdict = fail,
                .broken = {"some.rule"},
                .findings = {finding},
                .calls = "glFoo();\n"},
               {.id = "known", .verdict = fail, .standing = Standing::known},
               {.id = "mended", .verdict = pass, .standing = Standing::unexpected_pass},
           })});
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_string(junit_report(Matrix(run)).c_str()));
  const auto text = [&](const char* query) {
    return pugi::xpath_query(query).evaluate_string(junit);
  };
  EXPECT_EQ(text("concat(/*/@tests, ' ', /*/@failures, ' ', /*/*/@skipped)"), "6 2 2");
  EXPECT_EQ(text("count(/*/@skipped)"), "0") << "Jenkins's schema has no such attribute";
  EXPECT_EQ(text("//testcase[@name='skips']/skipped/@message"), "needs more");
  EXPECT_EQ(text("//testcase[@name='known']/skipped/@type"), "fail (known)");
  EXPECT_THAT(text("//testcase[@name='fails']/failure"),
              testing::AllOf(HasSubstr("expected 3, observed 4"), HasSubstr("glFoo();"),
                             HasSubstr("--case fails")));
}

TEST(Reports, ACellCountsEachVerdictAndLeavesSkipsOut) {
  const infolog::Run run = example_run({example_target("a", {{.id = "s.f.a", .verdict = pass},
                                                             {.id = "s.f.b", .verdict = skip},
                                                             {.id = "s.f.c", .verdict = note},
                                                             {.id = "s.f.d", .verdict = note},
                                                             {.id = "s.g.a", .verdict = pass},
                                                             {.id = "s.g.b", .verdict = skip},
                                                             {.id = "s.h.a", .verdict = skip}})});
  const Matrix matrix(run);
  std::vector<std::string> cells;
  for (const Family& family : matrix.chapters.at(0).families)
    cells.push_back(family.tallies.at(0).text());
  EXPECT_THAT(cells, ElementsAre("i2 ✓1", "✓1", "–"));
  EXPECT_EQ(matrix.totals.at(0).text(), "i2 ✓2");
}

TEST(Reports, ALargeRunStillFitsATerminalAndAPullRequest) {
  std::vector<Result> results;
  for (int i = 0; i < 200; ++i) {
    const std::string rule = format("rule.{}", i);
    results.push_back({.id = format("shader.family{}.row", i),
                       .verdict = fail,
                       .broken = {rule},
                       .findings = {{rule, "it", std::string(900, 'e'), std::string(900, 'o')}}});
  }
  std::vector<Target> targets;
  targets.reserve(40);
  for (int i = 0; i < 40; ++i) {
    targets.push_back(example_target(format("a-rather-long-name-of-a-gpu-{}", i), results));
  }
  const infolog::Run run = example_run(targets);
  const Matrix matrix(run);
  EXPECT_LT(markdown_report(matrix).size(), 65536);
  for (const size_t width : {80, 100, 160}) {
    for (const bool is_verbose : {false, true}) {
      const std::string printed =
          terminal_matrix(matrix, {.width = width, .is_verbose = is_verbose});
      for (const std::string_view line : split_lines(printed))
        ASSERT_LE(width_of(line), width) << line;
    }
  }
}

TEST(LogScores, CountEachQualityOutOfTheMistakesThatItAppliesTo) {
  infolog::Run run = example_run({example_target("a", {})});
  run.samples = {{.name = "one", .line = 5, .identifier = "gain"},
                 {.name = "two", .line = 6, .identifier = "gain"},
                 {.name = "link"}};
  run.targets[0].samples = {
      {.id = "one", .verdict = pass, .log = "0:5(3): error: `gain' undeclared"},
      {.id = "two", .verdict = pass, .log = "ERROR: 0:7: again"},
      {.id = "link", .verdict = pass, .log = "\n"}};
  std::vector<std::string> misses;
  const std::vector<LogScores> scores = score_logs(compare_samples(run), 1);
  for (const QualityScore& score : scores.at(0)) {
    ASSERT_EQ(score.misses.size(), 1);
    misses.push_back(format("{} of {}", score.misses[0]->name, score.of));
  }
  EXPECT_THAT(misses, ElementsAre("link of 3", "two of 2", "two of 2", "two of 2"));
}

}  // namespace
}  // namespace infolog
