// The answers that reports give: what changed, which driver is better, and what to do about it.
#include "harness/base/text.hpp"
#include "harness/results/merge.hpp"
#include "reports/clauses.hpp"
#include "reports/formats.hpp"
#include "reports/scorecard.hpp"
#include "reports/terminal/terminal.hpp"
#include "tests/examples.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

using enum Verdict;
using testing::AllOf;

Result breach(const std::string& rule, Standing standing = Standing::unlisted) {
  return {.id = "shader.family." + rule,
          .verdict = fail,
          .broken = {rule},
          .findings = {{rule, "the length", "3", "4"}},
          .standing = standing};
}

Target driver(const std::string& name, std::vector<Result> results,
              const std::string& machine = "lab") {
  Target target = example_target(name, std::move(results), machine);
  target.options = "--device " + name;
  target.exercised = {"a", "b", "soft"};
  target.has_baseline = true;
  return target;
}

infolog::Run with_rules(std::vector<Target> targets) {
  infolog::Run run = example_run(std::move(targets));
  for (const char* id : {"a", "b", "c", "d"})
    run.rules.push_back({id, Strength::must, "It holds.", "All", "GL 4.6 §7.1",
                         format("Fault {}", id), "Avoid it."});
  run.rules.push_back({.id = "soft", .strength = Strength::should});
  return run;
}

std::vector<std::string> scores_of(const infolog::Run& run) {
  const Matrix matrix(run);
  std::vector<std::string> lines;
  for (const Score& it : scorecard(matrix)) {
    lines.push_back(format("{}: {}, {} {} {}", matrix.devices.columns[it.column].name,
                           it.broken_text(), it.crashes, it.warnings, it.unjudged));
  }
  return lines;
}

TEST(Scorecard, RanksByRulesBrokenOutOfThoseExercised) {
  Target rich = driver("rich", {breach("a"),
                                breach("b"),
                                breach("c"),
                                {.id = "x", .verdict = warn, .broken = {"soft"}},
                                {.id = "y", .verdict = inconclusive},
                                {.id = "z", .verdict = pass}});
  rich.exercised = {"a", "b", "c", "d", "soft"};
  const Target poor =
      driver("poor", {breach("a"), {.id = "x", .verdict = skip}, {.id = "z", .verdict = skip}});
  EXPECT_THAT(scores_of(with_rules({rich, poor})),
              ElementsAre("poor: 1 of 2, 0 0 0", "rich: 3 of 4, 0 1 1"));
}

TEST(Scorecard, CountsTheCitedRulesWhereResultsDoNotSayWhatWasExercised) {
  infolog::Run run = with_rules(
      {example_target("old", {{.id = "x", .verdict = pass}, {.id = "y", .verdict = skip}})});
  run.cases[0].rules = {"a", "b"};
  run.cases[1].rules = {"c"};
  EXPECT_THAT(scores_of(run), ElementsAre("old: 0 of 2, 0 0 0"));
}

TEST(Findings, EvidenceBelongsToTheDriverThatItIsShownFor) {
  const infolog::Run run = with_rules(
      {driver("first", {breach("a", Standing::known)}), driver("second", {breach("a")})});
  const Matrix matrix(run);
  const std::string page = html_report(matrix);
  const size_t start = page.find("<section id=\"changes\"");
  const std::string printed = terminal_matrix(matrix, {});
  for (const std::string& text : {page.substr(start, page.find("</section>", start) - start),
                                  printed.substr(printed.find("NEW: Fault a"))}) {
    EXPECT_THAT(text, AllOf(HasSubstr("infolog run --device second"),
                            HasSubstr("infolog repro --device second"), Not(HasSubstr("first"))));
  }
}

TEST(Findings, ACrashIsNotPutDownToADriverThatOnlyFails) {
  Result crashed = breach("a");
  crashed.verdict = crash;
  crashed.reason = "SIGSEGV in glShaderBinary";
  const infolog::Run run = with_rules({driver("old", {crashed}), driver("new", {breach("a")})});
  const Matrix matrix(run);
  ASSERT_EQ(matrix.groups.size(), 2);
  EXPECT_EQ(matrix.groups[0].title, "The driver crashes: SIGSEGV in glShaderBinary");
  EXPECT_THAT(matrix.groups[0].targets(), ElementsAre(0));
  EXPECT_EQ(matrix.groups[1].title, "Fault a");
  EXPECT_THAT(matrix.groups[1].targets(), ElementsAre(1));
}

TEST(Findings, GettersAreNamedWhereTheirAnswersDiffer) {
  const auto answer = [](const std::string& getter, const char* observed) {
    return Result{
        .id = getter + ".question.q",
        .verdict = note,
        .findings = {{.rule = "open", .what = "it", .observed = observed, .getter = getter}}};
  };
  const infolog::Run run =
      example_run({driver("one", {answer("shader", "a crash"), answer("arb", "nothing")})});
  EXPECT_THAT(html_report(Matrix(run)),
              AllOf(HasSubstr("<b>a crash</b> <small><code>glGetShaderInfoLog"),
                    HasSubstr("<b>nothing</b> <small><code>glGetInfoLogARB")));
}

TEST(Findings, AnUnexpectedPassIsARedCellAndAFinding) {
  const infolog::Run run = with_rules({driver(
      "one", {{.id = "shader.family.a", .verdict = pass, .standing = Standing::unexpected_pass}})});
  const Matrix matrix(run);
  EXPECT_THAT(terminal_matrix(matrix, {}), AllOf(HasSubstr("1 gone"), HasSubstr("NOW PASSES: "),
                                                 HasSubstr("1 unexpected pass")));
  EXPECT_THAT(html_report(matrix), AllOf(HasSubstr(R"(<td class="new">✓1 · 1 gone)"),
                                         HasSubstr("A failure in the baseline is gone")));
  EXPECT_THAT(markdown_report(matrix), HasSubstr("A failure in the baseline is gone"));
}

TEST(Findings, HangsAreOneFindingAndTheHeadlineCountsWhatNeverRan) {
  std::vector<Result> results = {breach("a"), breach("b")};
  for (Result& result : results) {
    result.verdict = timeout;
    result.reason = "hung in glCompileShader";
  }
  results.push_back({.id = "shader.family.rest", .reason = "not run"});
  infolog::Run run =
      with_rules({driver("stuck", results), driver("fine", {breach("a", Standing::known)})});
  run.targets[0].abandoned = true;
  const Matrix matrix(run);
  EXPECT_EQ(matrix.groups.at(0).title, "The driver hung in glCompileShader");
  EXPECT_EQ(matrix.groups.size(), 2);
  EXPECT_THAT(matrix.headline(), HasSubstr("1 case never ran"));
  EXPECT_THAT(scores_of(run), ElementsAre("fine: 1 of 2, 0 0 0", "stuck: given up on, 1 0 1"));
}

TEST(Findings, WithoutABaselineNoFailureIsNewOrUnexpected) {
  infolog::Run run = with_rules({driver("one", {breach("a")})});
  run.targets[0].has_baseline = false;
  for (const std::string& text : {terminal_matrix(Matrix(run), {}), markdown_report(Matrix(run))})
    EXPECT_THAT(lower(text),
                AllOf(HasSubstr("1 failure"), Not(HasSubstr("new")), Not(HasSubstr("unexpected"))));
}

TEST(Findings, OnlyATargetWithABaselineHasNewFailures) {
  infolog::Run run =
      with_rules({driver("gated", {breach("a")}), driver("recorded", {breach("a")})});
  run.targets[1].has_baseline = false;
  const Matrix matrix(run);
  EXPECT_THAT(matrix.headline(),
              HasSubstr("1 new failure, 0 known failures, 1 failure with no baseline"));
  EXPECT_EQ(matrix.groups.at(0).label(), "new");
  EXPECT_EQ(matrix.groups.at(1).label(), "fails");
}

TEST(Findings, MarkdownAnswersInTheOrderOfTheQuestions) {
  const infolog::Run run = with_rules({driver("one", {breach("a"), breach("b", Standing::known)})});
  EXPECT_THAT(
      markdown_report(Matrix(run)),
      testing::ContainsRegex(
          "What changed.*Fault a.*Scorecard.*2 of 2.*Fault b.*Avoid it.*nameddest.*Matrix"));
}

TEST(DeviceNames, AreShortAndKeepTheirMachine) {
  std::vector<infolog::Run> runs;
  for (const char* machine : {"x", "y", "z"})
    runs.push_back(example_run({driver("cpu", {}, machine), driver("gpu", {}, machine)}));
  runs.push_back(example_run({driver("rare", {}, "z")}));
  const infolog::Run run = merge(runs);
  const Devices devices(run);
  EXPECT_THAT(devices.names({0, 1, 2, 3, 5, 6}), ElementsAre("cpu", "gpu@x", "gpu@z", "rare@z"));
  EXPECT_THAT(devices.names({0, 1, 2, 3, 4, 5, 6}), ElementsAre("every driver"));
}

TEST(Clauses, LinkToTheirSectionWhereThePdfHasNamedPlaces) {
  const std::vector<Clause> clauses =
      clauses_of({.clauses = "GL 4.6 §11.1.3.11, §7.1; GLSL 4.60 §3.3"});
  EXPECT_THAT(clauses.at(0).address,
              testing::EndsWith("glspec46.core.pdf#nameddest=subsubsection.11.1.3.11"));
  EXPECT_THAT(clauses.at(1).address, testing::EndsWith("GLSLangSpec.4.60.pdf"));
}

}  // namespace
}  // namespace infolog
