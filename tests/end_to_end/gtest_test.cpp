// infolog_gtest: each test runs its case when GoogleTest runs the test.
#include <re2/re2.h>

#include "harness/base/text.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

class GoogleTest : public Sandbox {
 protected:
  [[nodiscard]] Exit gtest(const std::string& variables, const std::string& options) const {
    return shell(format("INFOLOG_OPTIONS= {} infolog_gtest --profile core {} {}", variables,
                        kFaulty, options));
  }
};

/// The words in square brackets, from the first test on, as deqp-runner would read them.
std::vector<std::string> statuses_in(const std::string& output) {
  std::vector<std::string> words;
  re2::StringPiece rest(output);
  rest.remove_prefix(output.find("[ RUN"));
  for (std::string word;
       RE2::FindAndConsume(&rest, R"(\[ *([^\]]*?) *\])", &word) && word[0] != '-';)
    words.push_back(word);
  return words;
}

TEST_F(GoogleTest, HasEveryCaseAndItsVerdict) {
  const std::string filter = "--gtest_filter='shader.errors.*'";
  EXPECT_THAT(gtest("", filter).out, HasSubstr("[       OK ] shader.errors.negative_size"));
  const Exit faulty = gtest("INFOLOG_FAULT=int_min_accepted", filter);
  EXPECT_EQ(faulty.status, 1);
  EXPECT_THAT(faulty.out, HasSubstr("[  FAILED  ] shader.errors.int_min_size"));
  EXPECT_EQ(shell("infolog_gtest --gtest_list_tests | grep -c '^  '").out,
            shell("infolog list | wc -l").out);
}

TEST_F(GoogleTest, RepeatsOnAWorkerThatStaysAlive) {
  // The second case wears the driver out for the first.
  const std::string filter =
      "--gtest_filter=shader.errors.int_min_size:shader.errors.two_at_once --out out";
  EXPECT_EQ(gtest("INFOLOG_FAULT=fails_when_worn", filter).status, 0);
  const Exit repeated = gtest("INFOLOG_FAULT=fails_when_worn", filter + " --gtest_repeat=2");
  EXPECT_EQ(repeated.status, 1);
  EXPECT_THAT(repeated.out, testing::ContainsRegex("OK.*FAILED"));
  EXPECT_EQ(load_results(path("out")).targets.at(0).results.at(0).verdict, Verdict::fail);
}

TEST_F(GoogleTest, ShuffledAndRepeatedCasesKeepTheirVerdicts) {
  const Exit exit = shell(
      format("INFOLOG_OPTIONS= infolog_gtest --driver llvmpipe --profile core {} --gtest_brief=1 "
             "--gtest_filter='-*.sequence.*:*.source.*:*.race.*' --gtest_shuffle "
             "--gtest_random_seed=5 --gtest_repeat=2",
             kRecorded));
  EXPECT_EQ(exit.status, 0) << exit.out;
}

TEST_F(GoogleTest, AHangTakesItsTimeInItsOwnTest) {
  const Exit exit =
      gtest("INFOLOG_FAULT=hangs",
            "--timeout 0.5 --gtest_filter=shader.errors.int_min_size:shader.size.two");
  int milliseconds = 0;
  ASSERT_TRUE(RE2::PartialMatch(exit.out, R"(FAILED  \] shader.errors.int_min_size \((\d+) ms)",
                                &milliseconds))
      << exit.out;
  EXPECT_GE(milliseconds, 500);
}

TEST_F(GoogleTest, OnlyTheResultOfATestIsInSquareBrackets) {
  const Exit failed = gtest("INFOLOG_FAULT=lines_from_zero", "--gtest_filter=shader.line.vertex");
  EXPECT_THAT(failed.out, HasSubstr("char log⟦4096⟧"));
  EXPECT_THAT(statuses_in(failed.out), ElementsAre("RUN", "FAILED"));
  EXPECT_THAT(statuses_in(gtest("", "--gtest_filter=shader.size.two --require 'No such GPU'").out),
              ElementsAre("RUN", "FAILED"));
  EXPECT_THAT(statuses_in(gtest("INFOLOG_DEVICES=no_init", "--gtest_filter=shader.size.two").out),
              ElementsAre("RUN", "FAILED"));
}

TEST_F(GoogleTest, TheReportsOfShardsAddUpToTheWholeRun) {
  const std::string filter = "--gtest_filter='shader.errors.*'";
  const std::string fault = "INFOLOG_FAULT=int_min_accepted";
  EXPECT_EQ(gtest(fault, filter + " --out whole").status, 1);
  int failed = 0;
  for (const int shard : {0, 1, 2})
    failed += gtest(format("{} GTEST_TOTAL_SHARDS=3 GTEST_SHARD_INDEX={}", fault, shard),
                    filter + " --out parts")
                  .status;
  EXPECT_GT(failed, 0);
  ASSERT_EQ(shell("infolog report parts/shard-* --out joined").status, 0);
  EXPECT_EQ(shell("infolog diff whole joined && infolog diff joined whole").status, 0);
}

TEST_F(GoogleTest, AnEmptyShardPassesButAnEmptyFilterDoesNot) {
  EXPECT_EQ(
      gtest("GTEST_TOTAL_SHARDS=3 GTEST_SHARD_INDEX=2", "--gtest_filter=shader.size.two").status,
      0);
  EXPECT_EQ(gtest("", "--gtest_filter=nothing").status, 2);
}

}  // namespace
}  // namespace infolog
