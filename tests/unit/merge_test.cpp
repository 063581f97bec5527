#include "harness/results/merge.hpp"

#include "harness/results/diff.hpp"
#include "tests/examples.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

infolog::Run one(const std::string& device, Verdict verdict, const std::string& machine = "lab") {
  return example_run({example_target(device, {{.id = "shader.a.b", .verdict = verdict}}, machine)});
}

std::vector<std::string> ids_of(const infolog::Run& run) {
  std::vector<std::string> ids;
  ids.reserve(run.targets.size());
  for (const Target& target : run.targets) ids.push_back(target.id);
  return ids;
}

TEST(Merge, EqualNamesStayApart) {
  const infolog::Run merged = merge({one("gpu", Verdict::pass, "a"), one("gpu", Verdict::pass, "b"),
                                     one("gpu", Verdict::fail, "b"), one("cpu", Verdict::pass)});
  EXPECT_THAT(ids_of(merged), ElementsAre("gpu@a/core", "gpu@b/core", "gpu@b~2/core", "cpu/core"));
}

TEST(Merge, ShardsOfOneDriverBecomeOneColumn) {
  infolog::Run shard =
      example_run({example_target("gpu", {{.id = "shader.a.c", .verdict = Verdict::fail}})});
  const infolog::Run merged = merge({one("gpu", Verdict::pass), shard});
  ASSERT_THAT(ids_of(merged), ElementsAre("gpu/core"));
  EXPECT_EQ(merged.targets[0].results.size(), 2);
  EXPECT_THAT(merged.notices, ElementsAre());
  shard.targets[0].version = "4.6 Maker 2.0";
  EXPECT_EQ(merge({one("gpu", Verdict::pass), shard}).targets.size(), 2);
}

TEST(Merge, AColumnThatWasRenamedByHandKeepsItsName) {
  infolog::Run renamed = one("gpu", Verdict::pass);
  renamed.targets[0].id = "before/core";
  EXPECT_THAT(ids_of(merge({parse_results(results_json(renamed)), one("gpu", Verdict::pass)})),
              ElementsAre("before/core", "gpu/core"));
}

TEST(Merge, OtherSuiteVersionsAreLinedUpWithANotice) {
  infolog::Run newer =
      example_run({example_target("b", {{.id = "shader.new.case"}, {.id = "shader.a.b"}})});
  newer.targets[0].suite = "2.0.0";
  const infolog::Run merged = merge({one("a", Verdict::pass), newer});
  EXPECT_EQ(merged.cases.size(), 2);
  EXPECT_THAT(merged.notices, Contains(HasSubstr("different suite versions (1.0.0, 2.0.0)")));
}

TEST(Merge, InStagesIsTheSameAsAtOnce) {
  std::mt19937 random(8);
  for (int i = 0; i < 200; ++i) {
    std::vector<infolog::Run> runs;
    for (size_t count = 2 + random() % 6; count > 0; --count) {
      runs.push_back(one(random() % 2 == 0 ? "a" : "b", static_cast<Verdict>(random() % 3),
                         random() % 2 == 0 ? "x" : "y"));
    }
    const infolog::Run at_once = merge(runs);
    const auto middle = runs.begin() + 1;
    ASSERT_EQ(merge({merge({runs.begin(), middle}), merge({middle, runs.end()})}).targets,
              at_once.targets);
    ASSERT_EQ(merge({at_once, runs.front()}).targets, at_once.targets);
    const std::vector<std::string> ids = ids_of(at_once);
    ASSERT_EQ(std::set(ids.begin(), ids.end()).size(), ids.size());
  }
}

TEST(Diff, SortsEveryChangeOfVerdict) {
  using enum Verdict;
  const struct {
    Verdict before, after;
    size_t regressions, fixes, lost;
  } changes[] = {
      {pass, pass, 0, 0, 0},  {pass, fail, 1, 0, 0},         {pass, warn, 1, 0, 0},
      {fail, crash, 1, 0, 0}, {skip, fail, 1, 0, 0},         {fail, pass, 0, 1, 0},
      {fail, warn, 0, 1, 0},  {pass, skip, 0, 0, 1},         {fail, skip, 0, 0, 1},
      {skip, pass, 0, 0, 0},  {pass, inconclusive, 0, 0, 1}, {note, error, 0, 0, 1},
  };
  for (const auto& [before, after, regressions, fixes, lost] : changes) {
    SCOPED_TRACE(format("{} to {}", name_of(before), name_of(after)));
    const Diff found = diff(one("a", before), one("a", after));
    EXPECT_EQ(found.regressions.size(), regressions);
    EXPECT_EQ(found.fixes.size(), fixes);
    EXPECT_EQ(found.lost_coverage.size(), lost);
    EXPECT_EQ(found.is_worse(), regressions + lost > 0);
  }
}

TEST(Diff, AFailureThatBreaksAnotherRuleIsARegression) {
  infolog::Run after = one("a", Verdict::fail);
  after.targets[0].results[0].broken = {"new.rule"};
  EXPECT_EQ(diff(one("a", Verdict::fail), after).regressions.size(), 1);
}

TEST(Diff, ANewTargetIsWorseOnlyIfItFails) {
  EXPECT_FALSE(
      diff(one("a", Verdict::pass), merge({one("a", Verdict::pass), one("b", Verdict::pass)}))
          .is_worse());
  EXPECT_EQ(diff(one("a", Verdict::pass), merge({one("a", Verdict::pass), one("b", Verdict::fail)}))
                .regressions.size(),
            1);
}

TEST(Diff, ACaseThatIsGoneIsLostCoverage) {
  EXPECT_EQ(
      diff(one("a", Verdict::pass), example_run({example_target("a", {})})).lost_coverage.size(),
      1);
}

TEST(Diff, PairsAcrossAnUpgradeButNotAcrossHardware) {
  infolog::Run upgraded = one("renamed", Verdict::pass, "elsewhere");
  upgraded.targets[0].renderer = "gpu (rev 2)";
  EXPECT_FALSE(diff(one("gpu", Verdict::pass), upgraded).is_worse());
  const Diff fallen_back = diff(one("gpu", Verdict::pass), one("llvmpipe", Verdict::pass));
  EXPECT_THAT(fallen_back.vanished, ElementsAre("gpu/core (gpu (rev 1))"));
  EXPECT_TRUE(fallen_back.is_worse());
}

}  // namespace
}  // namespace infolog
