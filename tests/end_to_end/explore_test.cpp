#include "fixtures/faulty/behaviour.hpp"
#include "tests/reproducer.hpp"

namespace infolog {
namespace {

class Explore : public Sandbox {
 protected:
  /// The ids of what it found.
  std::vector<std::string> explore(const std::string& behaviours, const std::string& options) {
    last = shell(format("INFOLOG_FAULT={} infolog explore {} {}", behaviours, kFaulty, options));
    results = load_results(path("infolog-results/results.json"));
    return at_least(results.targets.at(0), Verdict::warn);
  }

  infolog::Run results;
};

TEST_F(Explore, SaysHowMuchItTriedAndWhatItLeftOut) {
  EXPECT_THAT(explore("", "--profile core --steps 3000 --seed 7"), IsEmpty());
  EXPECT_EQ(last.status, 0) << last.err;
  uint64_t steps = 0;
  for (const Searched& searched : results.targets.at(0).searched) steps += searched.steps;
  EXPECT_GE(steps, 3000);
  EXPECT_THAT(last.out, HasSubstr(format("Searched with seed 7: {} steps", steps)));
  EXPECT_THAT(last.out, HasSubstr("Left out of sequences: link_built_ins"));
}

TEST_F(Explore, NamesAFindingAlikeWhateverTheSeed) {
  for (const int seed : {1, 2, 3}) {
    EXPECT_THAT(explore("cache_hit_keeps_log,second_else_accepted",
                        format("--profile core --steps 8000 --seed {}", seed)),
                Contains("search.source.second_else@glsl.invalid.compile-fails"));
    EXPECT_THAT(at_least(results.targets[0], Verdict::warn),
                Contains("search.sequence.compile_cached@shader-log.compile.overwrites"));
  }
}

TEST_F(Explore, WithABaselineOnlyAFurtherFaultIsRed) {
  explore("line_takes_no_macro", "--profile core --steps 8000 --seed 1");
  ASSERT_EQ(shell("infolog baseline infolog-results && cp -r infolog-results before").status, 0);
  const std::string again = "--profile core --steps 8000 --seed 2 --baseline baselines";
  explore("line_takes_no_macro", again);
  EXPECT_EQ(last.status, 0) << last.out;
  EXPECT_EQ(shell("infolog diff before infolog-results").status, 0);
  explore("line_takes_no_macro,line_takes_no_comment", again);
  EXPECT_EQ(last.status, 1);
  EXPECT_EQ(shell("infolog diff before infolog-results").status, 1);
  explore("", again);
  EXPECT_THAT(shell("infolog diff before infolog-results").out, HasSubstr("1 fixed"));
}

TEST_F(Explore, AFaultThatARunHasRecordedIsKnownUnderAnyName) {
  run_faulty("line_takes_no_comment", "--profile core");
  ASSERT_EQ(shell("infolog baseline out").status, 0);
  const std::string options = "--profile core --steps 8000 --seed 3 --baseline baselines";
  EXPECT_THAT(explore("line_takes_no_comment", options), Not(IsEmpty()));
  EXPECT_EQ(last.status, 0) << last.out;
  explore("line_takes_no_comment,line_takes_no_macro", options);
  EXPECT_EQ(last.status, 1);
}

TEST_F(Explore, LeavesOutTheKindsWhoseCasesTheBaselineSkips) {
  write("baselines/all-skips.txt", "^shader\\.source\\.second_else$\n^shader\\.race\\.\n");
  EXPECT_THAT(explore("second_else_accepted", "--profile core --steps 8000 --baseline baselines"),
              IsEmpty());
  EXPECT_EQ(last.status, 0) << last.out;
  EXPECT_THAT(last.out, HasSubstr("second_else; the baseline skips its case"));
}

class ExploreFault : public Explore, public testing::WithParamInterface<const char*> {};

TEST_P(ExploreFault, AFindingHasAReproducerAndAnExplanation) {
  const std::string fault = GetParam();
  const std::vector<std::string> found =
      explore(fault, "--profile core --steps 6000 --seed 1 --jobs 1");
  ASSERT_FALSE(found.empty());
  const Reproducer program(*this, format("{} {} --profile core", found.front(), kFaulty));
  EXPECT_TRUE(shows_fault(program.run("INFOLOG_FAULT=" + fault))) << program.source;
  EXPECT_EQ(program.run().status, 0) << program.source;
  EXPECT_THAT(shell("infolog explain " + found.front()).out, HasSubstr("keeps the rules"));
  EXPECT_EQ(shell("infolog report infolog-results --out merged").status, 0);
}

INSTANTIATE_TEST_SUITE_P(All, ExploreFault,
                         testing::Values("lengths_ignored", "null_length_crashes",
                                         "threads_share_read_buffer"),
                         [](const auto& it) { return it.param; });

TEST_F(Explore, RefusesABudgetThatMakesNoSense) {
  for (const std::string options : {"--seconds 0", "--seconds nan", "--steps 0", "--steps -1",
                                    "--seconds 1 --steps 1", "--seed x"}) {
    const Exit exit = shell("infolog explore " + options);
    EXPECT_EQ(exit.status, 2) << options;
    EXPECT_THAT(exit.err, HasSubstr(options.substr(0, options.find(' '))));
  }
}

class ExploreConformant : public Explore, public testing::WithParamInterface<faulty::Behaviour> {};

TEST_P(ExploreConformant, FindsNothing) {
  const faulty::Behaviour& variant = GetParam();
  if (variant.profile == "es" && !has("llvmpipe", "es"))
    GTEST_SKIP() << "this Mesa has no OpenGL ES";
  const std::string selected =
      format("{}{}{}", variant.name, variant.needs.empty() ? "" : ",", variant.needs);
  EXPECT_THAT(
      explore(selected, format("--profile {} --steps 3000 --seed 1 --jobs 1", variant.profile)),
      IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(All, ExploreConformant, testing::ValuesIn(faulty::conformant_variants()),
                         [](const auto& it) { return std::string(it.param.name); });

}  // namespace
}  // namespace infolog
