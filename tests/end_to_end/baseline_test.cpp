#include "harness/baselines/baseline.hpp"

#include "harness/base/error.hpp"
#include "harness/baselines/baseline_writer.hpp"
#include "tests/examples.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

using enum Verdict;
using testing::ThrowsMessage;

class Baselines : public Sandbox {
 protected:
  [[nodiscard]] Standing standing(const std::string& id, Verdict verdict,
                                  const std::vector<std::string>& broken = {}) const {
    return Baseline({path("b")}, example_target("gpu", {}))
        .standing_of({.id = id, .verdict = verdict, .broken = broken}, {"own.rule"});
  }
};

TEST_F(Baselines, GiveEachResultItsStanding) {
  write("b/gpu-core-fails.txt", "a,Fail\nb,Crash\nflaky.one,Fail\n");
  write("b/all-flakes.txt", "^flaky\\.\n");
  EXPECT_EQ(standing("a", fail), Standing::known);
  EXPECT_EQ(standing("b", fail), Standing::unlisted);
  EXPECT_EQ(standing("a", pass), Standing::unexpected_pass);
  EXPECT_EQ(standing("a", skip), Standing::unlisted);
  EXPECT_EQ(standing("flaky.one", pass), Standing::known_flake);
  EXPECT_EQ(standing("flaky.two", fail, {"own.rule"}), Standing::known_flake);
}

TEST_F(Baselines, AnEntryExcusesOnlyTheRulesAboveIt) {
  write("b/gpu-core-fails.txt",
        " #Breaks: A.one,a.two, see bug 7.1\r\n\r\n# Why.\r\na,Fail\r\nb,Fail\r\n");
  EXPECT_EQ(standing("a", fail, {"a.two", "a.one"}), Standing::known);
  EXPECT_EQ(standing("a", fail, {"a.one"}), Standing::known);
  EXPECT_EQ(standing("a", fail, {"a.one", "a.three"}), Standing::unlisted);
  EXPECT_EQ(standing("b", fail, {"a.three"}), Standing::known);
}

TEST_F(Baselines, NoFlakeExcusesACrashAHangOrAnotherRule) {
  write("b/all-flakes.txt", "# breaks: a.one\n^a$\n^b$\n");
  EXPECT_EQ(standing("a", fail, {"a.one"}), Standing::known_flake);
  for (const char* id : {"a", "b"}) {
    EXPECT_EQ(standing(id, fail, {"a.one", "a.two"}), Standing::unlisted);
    EXPECT_EQ(standing(id, crash), Standing::unlisted);
    EXPECT_EQ(standing(id, timeout), Standing::unlisted);
  }
}

TEST_F(Baselines, AnyReleaseExcusesWhatSomeReleaseHasAndDemandsNothing) {
  write("b/maker-1.0/other-core-fails.txt", "a,Crash\n");
  write("b/maker-2.0/gpu-core-fails.txt", "# breaks: a.one\na,Fail\n");
  write("b/rival-1.0/gpu-core-fails.txt", "b,Fail\n");
  const Baseline baseline({path("b"), true}, example_target("gpu", {}));
  EXPECT_EQ(baseline.standing_of({.id = "a", .verdict = crash}), Standing::known);
  EXPECT_EQ(baseline.standing_of({.id = "a", .verdict = fail, .broken = {"a.one"}}),
            Standing::known);
  EXPECT_EQ(baseline.standing_of({.id = "a", .verdict = pass}), Standing::unlisted);
  EXPECT_EQ(baseline.standing_of({.id = "a", .verdict = fail, .broken = {"a.two"}}),
            Standing::unlisted);
  EXPECT_EQ(baseline.standing_of({.id = "b", .verdict = fail}), Standing::unlisted);
}

TEST_F(Baselines, WritingKeepsSkippedCasesNotesAndTheMode) {
  write("b/gpu-core-fails.txt",
        "# breaks: a.one\nskipped,Fail\n# breaks: a.one (bug 7)\nmended,Fail\n# breaks: a.one, see "
        "bug 8\nworse,Fail\n");
  const auto mode = std::filesystem::perms::owner_all | std::filesystem::perms::group_write;
  std::filesystem::permissions(path("b/gpu-core-fails.txt"), mode);
  write_baselines(path("b"),
                  example_run({example_target(
                      "gpu", {{.id = "skipped", .verdict = skip},
                              {.id = "mended", .verdict = pass},
                              {.id = "worse", .verdict = fail, .broken = {"a.one", "a.two"}}})}));
  EXPECT_EQ(
      read("b/gpu-core-fails.txt"),
      "# breaks: a.one\nskipped,Fail\n# (bug 7)\n# breaks: a.one, a.two, see bug 8\nworse,Fail\n");
  EXPECT_EQ(std::filesystem::status(path("b/gpu-core-fails.txt")).permissions(), mode);
}

TEST_F(Baselines, AFolderForTheReleaseTakesOver) {
  write("b/gpu-core-fails.txt", "a,Fail\n");
  write("b/maker-1.2/gpu-core-fails.txt", "b,Fail\n");
  EXPECT_EQ(standing("a", fail), Standing::unlisted);
  EXPECT_EQ(standing("b", fail), Standing::known);
}

TEST_F(Baselines, ReadTheSameHoweverTheyWereSaved) {
  std::mt19937 random(9);
  const auto pick = [&](std::vector<std::string> choices) {
    return choices[random() % choices.size()];
  };
  for (int i = 0; i < 100; ++i) {
    const std::string end = pick({"\n", "\r\n", "\r", " \t\n\n"});
    write("b/gpu-core-fails.txt",
          pick({"", "\xEF\xBB\xBF"}) + pick({"", "# why, and since when" + end}) +
              pick({"a.b", " A.B ", "\"a.b\""}) + pick({",", ", "}) +
              pick({"Fail", "FAIL", "fail # note", "Fail,,"}) + pick({"", end}));
    ASSERT_EQ(standing("a.b", fail), Standing::known) << read("b/gpu-core-fails.txt");
  }
}

TEST(BaselineSyntax, MistakesAreNamedWithTheirLine) {
  EXPECT_THAT([] { parse_fails("\na,Broken\n", "f"); },
              ThrowsMessage<Error>(HasSubstr("f:2: expected case,Fail")));
  EXPECT_THAT([] { parse_fails("arb.a,Fail\narb.a,Crash\n", "f"); },
              ThrowsMessage<Error>(HasSubstr("f:2: arb.a has another status at f:1")));
  EXPECT_THAT([] { parse_patterns("# a\n*.errors(\n", "f"); },
              ThrowsMessage<Error>(HasSubstr("f:2: ")));
}

TEST(BaselineSyntax, PatternsAreWrittenAsForDeqpRunner) {
  EXPECT_TRUE(parse_patterns(R"((?i)\Ashader\.(?P<family>[[:alpha:]]+)\.one\z)", "f")
                  .at(0)
                  .matches("shader.size.one"));
}

TEST(BaselineSyntax, NoPatternTakesLong) {
  EXPECT_THAT([] { parse_patterns("((a{1000}){1000}){1000}", "f"); },
              ThrowsMessage<Error>(HasSubstr("f:1: ")));
  EXPECT_FALSE(parse_patterns("(a*)*(a*)*b", "f").at(0).matches(std::string(60, 'a')));
}

TEST_F(Baselines, WritingKeepsWhatPeopleWrote) {
  write("b/gpu-core-fails.txt",
        "# Ours.\nfixed,Fail # was a typo\n\n# Still broken.\nworse,Fail\nnot.run,Timeout\n");
  write("b/gpu-core-skips.txt", "slow # too slow\n");
  const Result flaky{
      .id = "a.flake", .verdict = fail, .broken = {"a.rule"}, .rerun = {{.verdict = pass}}};
  const infolog::Run run =
      example_run({example_target("gpu", {{.id = "fixed", .verdict = pass},
                                          {.id = "worse", .verdict = crash},
                                          {.id = "new", .verdict = fail, .broken = {"some.rule"}},
                                          flaky})});
  for (int times = 0; times < 2; ++times) {
    write_baselines(path("b"), run, Flakes::record);
    EXPECT_EQ(read("b/gpu-core-fails.txt"),
              "# Ours.\n# was a typo\n\n# Still broken.\nworse,Crash\nnot.run,Timeout\n# breaks: "
              "some.rule\nnew,Fail\n");
    EXPECT_THAT(read("b/gpu-core-flakes.txt"),
                testing::EndsWith(".\n# breaks: a.rule\n^a\\.flake$\n"));
    EXPECT_EQ(read("b/gpu-core-skips.txt"), "slow # too slow\n");
  }
}

TEST_F(Baselines, NoNameLeadsOutOfTheFolder) {
  for (const auto& file : write_baselines(path("b"), example_run({example_target("../up", {})}))) {
    EXPECT_EQ(file.parent_path(), path("b"));
  }
}

TEST_F(Baselines, GateADriverChange) {
  const std::string options = "--profile core --baseline b";
  run_faulty("crlf_counts_twice", "--profile core");
  EXPECT_EQ(last.status, 1);
  ASSERT_EQ(
      shell("infolog baseline out/results.json --out b && cp out/results.json old.json").status, 0);

  const infolog::Run known = run_faulty("crlf_counts_twice", options);
  EXPECT_EQ(last.status, 0);
  EXPECT_EQ(result_of(known.targets[0], "shader.line.crlf").verdict, fail);
  EXPECT_THAT(last.out, HasSubstr("✗  Lines that end in CR or CR+LF are miscounted"));

  const infolog::Run worse = run_faulty("crlf_counts_twice,int_min_accepted@shader", options);
  EXPECT_EQ(last.status, 1);
  EXPECT_THAT(last.out, HasSubstr("NEW: A negative bufSize is not refused"));
  EXPECT_EQ(result_of(worse.targets[0], "shader.errors.int_min_size").rerun.at(0).verdict, fail);
  EXPECT_THAT(result_of(worse.targets[0], "shader.line.crlf").rerun, IsEmpty());
  EXPECT_EQ(shell("infolog diff old.json out/results.json").status, 1);

  run_faulty("", options);
  EXPECT_EQ(last.status, 1);
  EXPECT_THAT(last.out, testing::ContainsRegex("NOW PASSES.*shader.line.crlf"));
  EXPECT_EQ(shell("infolog diff old.json out/results.json").status, 0);
}

TEST_F(Baselines, SkipCasesAndReportStaleEntries) {
  write("b/faulty-skips.txt", "int_min|negative_size_\nno.such\n");
  write("b/faulty-core-fails.txt", "shader.gone.case,Fail\n");
  const infolog::Run run = run_faulty(
      "crashes", "--profile core --baseline b --case 'shader.errors.int*' --case shader.size.one");
  EXPECT_EQ(last.status, 0);
  EXPECT_EQ(run.targets[0].results[1].reason, "skipped by b/faulty-skips.txt:1");
  EXPECT_THAT(run.notices,
              ElementsAre("b/faulty-core-fails.txt:1: shader.gone.case matches no case",
                          "b/faulty-skips.txt:2: the pattern matches no case"));
}

TEST_F(Baselines, AFileThatSuitesShareIsReadAsDeqpRunnerWritesIt) {
  const std::string others =
      "dEQP-GLES2.functional.a,Fail,0.2\nspec@glsl-1.10@#line a,Crash\nKHR-GL46.b,Missing\n"
      "shader.size.one,Warn\nspec@twice,Fail\nspec@twice,Timeout\n";
  const std::string options =
      "--profile compat --profile core --case shader.errors.int_min_size --case shader.size.one";
  run_faulty("int_min_accepted", options);
  EXPECT_EQ(read("out/failures.csv"),
            "compat/shader.errors.int_min_size,Fail\ncore/shader.errors.int_min_size,Fail\n");
  write("b/faulty-fails.txt", others + read("out/failures.csv"));
  write("b/faulty-skips.txt", "dEQP-VK.*\nspec@.*\nshader.size.one\n");
  for (const char* baseline : {" --baseline b", " --baseline b/faulty-fails.txt"}) {
    EXPECT_THAT(run_faulty("int_min_accepted", options + baseline).notices,
                ElementsAre(HasSubstr("nor do 1 more")));
    EXPECT_EQ(last.status, 0);
    EXPECT_THAT(
        read("out/results.csv"),
        testing::MatchesRegex("compat/shader.errors.int_min_size,ExpectedFail,0.[0-9]*[1-9]0*\n"
                              "compat/shader.size.one,Skip,0.000000\ncore/.*"));
    EXPECT_EQ(read("out/failures.csv"), "");
  }
  write("b/faulty-fails.txt", others + "core/shader.errors.int_min_size,ExpectedFail,0.1\n");
  run_faulty("", options + " --baseline b");
  EXPECT_EQ(read("out/failures.csv"),
            "core/shader.errors.int_min_size,UnexpectedImprovement(Pass)\n");
}

TEST_F(Baselines, OneThatIsForAnotherDriverIsPointedOut) {
  write("b/other-core-fails.txt", "shader.errors.int_min_size,Fail\n");
  EXPECT_THAT(run_faulty("int_min_accepted",
                         "--profile core --baseline b --case shader.errors.int_min_size")
                  .notices,
              ElementsAre(HasSubstr("b/faulty-core-fails.txt does not exist")));
}

TEST_F(Baselines, AKnownCrashThatIsGoneIsNoticed) {
  write("b/faulty-core-fails.txt", "shader.errors.int_min_size,Crash\n");
  const std::string options =
      "--profile core --baseline b --case shader.errors.int_min_size --case '*.undefined.*'";
  run_faulty("crashes", options);
  EXPECT_EQ(last.status, 0);
  EXPECT_EQ(result_of(run_faulty("", options).targets[0], "shader.errors.int_min_size").standing,
            Standing::unexpected_pass);
}

TEST_F(Baselines, AFailureThatDoesNotRepeatIsFlaky) {
  const std::string options =
      "--profile core --case shader.errors.negative_size --case shader.errors.int_min_size";
  const Result result = run_faulty("fails_when_worn", options).targets[0].results[1];
  EXPECT_EQ(last.status, 1);
  EXPECT_EQ(result.verdict, fail);
  EXPECT_EQ(result.rerun.at(0).verdict, pass);
  EXPECT_THAT(last.out, HasSubstr("Flaky: shader.errors.int_min_size"));
  EXPECT_THAT(shell("infolog baseline out --out b").out,
              HasSubstr("0 failures; left out 1 that did not repeat"));
  run_faulty("fails_when_worn", options + " --baseline b");
  EXPECT_EQ(last.status, 1);
  EXPECT_THAT(shell("infolog baseline out --out b --flakes").out, HasSubstr("0 failures, 1 flake"));
  run_faulty("fails_when_worn", options + " --baseline b");
  EXPECT_EQ(last.status, 0);
  run_faulty("crashes", options + " --baseline b");
  EXPECT_EQ(last.status, 1);
}

}  // namespace
}  // namespace infolog
