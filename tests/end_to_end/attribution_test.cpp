// One fault is one finding, and a known one hides no other.
#include <random>

#include "cases/catalog.hpp"
#include "cases/plain_cases.hpp"
#include "fixtures/faulty/behaviour.hpp"
#include "harness/base/text.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

constexpr const char* kAll = "--profile compat --case '*'";

TEST(PlainCases, AreInTheCatalogue) {
  for (const PlainCases& plain : kPlainCases) {
    for (const std::string_view row : split(plain.rows, ' ')) {
      EXPECT_TRUE(std::ranges::any_of(all_cases(), [&](const Case& it) {
        return it.id.ends_with(format(".{}", row));
      })) << row;
    }
  }
}

class General : public Sandbox, public testing::WithParamInterface<const char*> {};

TEST_P(General, FaultFailsFewCasesAndABaselineOfThemIsGreen) {
  const Target target = run_faulty(GetParam(), kAll).targets.at(0);
  EXPECT_EQ(last.status, 1);
  EXPECT_LE(at_least(target, Verdict::warn).size(), 40);
  ASSERT_EQ(shell("infolog baseline out --out b").status, 0);
  run_faulty(GetParam(), std::string(kAll) + " --baseline b");
  EXPECT_EQ(last.status, 0) << last.out;
}

INSTANTIATE_TEST_SUITE_P(
    All, General,
    testing::Values("empty_length_is_one", "new_length_is_one", "length_counts_terminator",
                    "length_like_snprintf", "length_one_too_large", "terminator_not_stored",
                    "zero_size_is_error", "negative_size_wrong_code", "error_zeroes_length",
                    "null_length_crashes", "read_consumes", "log_waits_for_status",
                    "failure_has_no_log", "failure_is_error", "lines_from_zero",
                    "no_compile_command", "getter_is_a_stub", "one_log_for_all", "compile_appends"),
    [](const auto& it) { return it.param; });

class Blame : public Sandbox {};

TEST_F(Blame, ACaseAloneHasTheVerdictThatItHasAmongTheOthers) {
  const Target together = run_faulty("length_counts_terminator", kAll).targets.at(0);
  for (const std::string id : {"shader.size.exact", "shader.errors.negative_size",
                               "program.state.failed", "arb.mode.no_error"}) {
    EXPECT_EQ(run_faulty("length_counts_terminator", "--profile compat --case " + id)
                  .targets.at(0)
                  .results.at(0)
                  .verdict,
              result_of(together, id).verdict)
        << id;
  }
  const Result& other = result_of(together, "shader.errors.negative_size");
  EXPECT_EQ(other.verdict, Verdict::pass);
  EXPECT_THAT(other.general_faults,
              ElementsAre(GeneralFault{"any-log.read.length-excludes-nul", "shader.size.exact"}));
}

TEST_F(Blame, AFaultOfOneSettingFailsItsCase) {
  const Target target = run_faulty("debug_context_reports_cut_as_error", kAll).targets.at(0);
  EXPECT_THAT(at_least(target, Verdict::fail),
              testing::AllOf(Contains("shader.mode.debug"), testing::Each(HasSubstr(".debug"))));
}

TEST_F(Blame, AMissingErrorTextIsNoFaultOfDeletion) {
  EXPECT_THAT(broken_rules(run_faulty("failure_has_no_log", kAll).targets.at(0)),
              Not(Contains(HasSubstr(".delete."))));
}

TEST_F(Blame, AnEntryForACaseThatOnlyMeetsTheFaultIsNoUnexpectedPass) {
  write("b/faulty-compat-fails.txt",
        "# breaks: any-log.read.length-excludes-nul\nshader.errors.negative_size,Fail\n");
  const std::string options = "--profile compat --baseline b --case shader.errors.negative_size";
  run_faulty("length_counts_terminator", options);
  EXPECT_EQ(last.status, 0);
  run_faulty("", options);
  EXPECT_EQ(last.status, 1);
}

using Pair = std::pair<std::string, std::string>;

/// Some pairs that meet in one call, and others drawn from all MUST faults under different rules.
std::vector<Pair> pairs() {
  std::vector<Pair> all = {{"length_like_snprintf", "terminator_past_end"},
                           {"length_counts_terminator", "no_error_context_overruns"},
                           {"empty_length_is_one", "clean_link_keeps_log"},
                           {"terminator_not_stored", "compile_appends"},
                           {"length_one_too_large", "null_length_skips_copy"},
                           {"zero_size_is_error", "flagged_program_is_gone"},
                           {"null_length_crashes", "cut_without_terminator"},
                           {"length_without_terminator", "others_see_old_log"}};
  std::vector<faulty::Behaviour> faults = faulty::all_faults();
  std::erase_if(faults, [](const faulty::Behaviour& it) {
    // Without an entry point there is nothing more to be seen, and a race needs idle cores.
    return it.profile != "compat" || it.rule == "entry-point.exists" ||
           it.rule == "threads.own-objects" || !it.needs.empty() ||
           !is_mandatory(find_rule(it.rule)->strength);
  });
  for (std::minstd_rand random(1); all.size() < 24;) {
    const faulty::Behaviour& first = faults[random() % faults.size()];
    const faulty::Behaviour& second = faults[random() % faults.size()];
    // Two changes of one call may cancel, or leave nothing of the second to see.
    if (first.rule != second.rule && (first.ops & second.ops) == 0)
      all.emplace_back(first.name, second.name);
  }
  return all;
}

class TwoFaults : public Sandbox, public testing::WithParamInterface<Pair> {};

TEST_P(TwoFaults, WithTheFirstKnownTheSecondTurnsTheRunRed) {
  const auto& [first, second] = GetParam();
  run_faulty(first, kAll);
  ASSERT_EQ(shell("infolog baseline out --out b").status, 0);
  const Target both =
      run_faulty(first + ',' + second, std::string(kAll) + " --baseline b").targets.at(0);
  EXPECT_EQ(last.status, 1);
  EXPECT_TRUE(std::ranges::any_of(
      both.results, [](const Result& it) { return is_failure(it.verdict) && it.unexpected(); }));
}

INSTANTIATE_TEST_SUITE_P(All, TwoFaults, testing::ValuesIn(pairs()), [](const auto& it) {
  return it.param.first + "_then_" + it.param.second;
});

}  // namespace
}  // namespace infolog
