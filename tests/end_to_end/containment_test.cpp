// Whatever a driver or a user does to a run, it costs as little as it can.
#include <sys/resource.h>

#include "tests/sandbox.hpp"

namespace infolog {
namespace {

using enum Verdict;

constexpr const char* kFewCases =
    "--profile core --timeout 4 --case 'shader.size.e*' --case shader.errors.int_min_size --case "
    "'shader.pending.*'";

struct ProcessFailure {
  const char* name;
  Verdict verdict;
  const char* reason;
};

void PrintTo(const ProcessFailure& failure, std::ostream* out) { *out << failure.name; }

class Containment : public Sandbox {
 protected:
  /// Workers have the scratch folder, which is inside the sandbox, on their command line.
  [[nodiscard]] bool workers_are_gone() const {
    return shell(
               "for i in $(seq 100); do grep -qsa \"$TMPDIR/infolo[g]\" /proc/[0-9]*/cmdline || "
               "exit 0; sleep 0.05; done; exit 1")
               .status == 0;
  }

  /// The third case hangs, and is still hanging when the signal comes.
  [[nodiscard]] Exit signal_hanging_run(const char* signal) const {
    return shell(
        format("INFOLOG_FAULT=hangs timeout --foreground --preserve-status -s {} 3 infolog "
               "run {} --profile core "
               "--case 'shader.size.e*' --case 'shader.errors.*' --timeout 100 --out out",
               signal, kFaulty));
  }
};

class OneProcessFailure : public Containment, public testing::WithParamInterface<ProcessFailure> {};

TEST_P(OneProcessFailure, CostsOneCase) {
  const Target target = run_faulty(GetParam().name, kFewCases).targets.at(0);
  const Result& result = result_of(target, "shader.errors.int_min_size");
  EXPECT_EQ(result.verdict, GetParam().verdict);
  EXPECT_THAT(result.reason, HasSubstr(GetParam().reason));
  EXPECT_EQ(std::ranges::count(target.results, pass, &Result::verdict),
            target.results.size() - (is_failure(result.verdict) ? 1 : 0));
  EXPECT_EQ(last.status, is_failure(result.verdict) ? 1 : 0);
  EXPECT_LE(target.output.size(), 8192);
  EXPECT_TRUE(workers_are_gone());
}

INSTANTIATE_TEST_SUITE_P(
    All, OneProcessFailure,
    testing::Values(ProcessFailure{"crashes", crash, "SIGSEGV in glGetShaderInfoLog"},
                    ProcessFailure{"hangs", timeout, "hung in glGetShaderInfoLog"},
                    ProcessFailure{"exits", crash, "exit(0) in glGetShaderInfoLog"},
                    ProcessFailure{"closes_descriptors", crash, "closed the harness's descriptors"},
                    ProcessFailure{"floods_output", pass, ""},
                    ProcessFailure{"floods_output_for_ever", timeout, "hung in glGetShaderInfoLog"},
                    ProcessFailure{"floods_channel", crash, "flooded the harness's channel"},
                    ProcessFailure{"babbles_on_channel", crash, "wrote to the harness's channel"},
                    ProcessFailure{"leaves_a_child", crash, "SIGSEGV in glGetShaderInfoLog"}),
    [](const auto& it) { return it.param.name; });

TEST_F(Containment, ACrashKeepsItsCallsAndItsRule) {
  const Result result =
      run_faulty("null_length_crashes", "--profile core --case shader.null_length.exact")
          .targets[0]
          .results[0];
  EXPECT_THAT(result.broken, ElementsAre("any-log.read.null-length"));
  EXPECT_THAT(result.calls, testing::EndsWith("NULL, log2);\n"));
}

TEST_F(Containment, ADriverThatAlwaysHangsIsGivenUpOn) {
  const Target target = run_faulty("always_hangs", "--profile core --timeout 1").targets.at(0);
  EXPECT_TRUE(target.abandoned);
  EXPECT_EQ(at_least(target, timeout).size(), 5);
  EXPECT_EQ(last.status, 1);
}

TEST_F(Containment, OnlyADriverThatHangsInMostCasesIsGivenUpOn) {
  const Target hopeless =
      run_faulty("every_read_hangs", "--profile core --timeout 1").targets.at(0);
  EXPECT_TRUE(hopeless.abandoned);
  EXPECT_LT(at_least(hopeless, timeout).size(), 60);
  const Target patchy =
      run_faulty("zero_size_hangs@program", "--profile core --timeout 1").targets.at(0);
  EXPECT_FALSE(patchy.abandoned);
  EXPECT_THAT(at_least(patchy, timeout), Contains("program.size.zero"));
}

TEST_F(Containment, AStallDoesNotShortenTheTimeOfASlowDriver) {
  const Target target =
      run_faulty(
          "stalls_once_then_crawls",
          "--profile core --timeout 1 --case 'shader.size.e*' --case 'shader.status.*_then_*'")
          .targets.at(0);
  EXPECT_THAT(at_least(target, Verdict::error), ElementsAre("shader.size.exact"));
  EXPECT_EQ(result_of(target, "shader.size.exact").rerun.at(0).verdict, pass);
}

TEST_F(Containment, TheTimeoutIsForACallAndNotForACase) {
  run_faulty("compiles_slowly", "--profile core --timeout 1 --case shader.objects.interleaved");
  EXPECT_EQ(last.status, 0);
}

TEST_F(Containment, PausingEveryProcessTimesNothingOut) {
  const Exit exit =
      shell("INFOLOG_FAULT=compiles_slowly infolog run " + kFaulty +
            " --profile core --timeout 1 --case shader.objects.interleaved & sleep 0.6; "
            "all=\"$! $(cat /proc/$!/task/*/children)\"; kill -STOP $all; sleep 1.5; kill -CONT "
            "$all; wait $!");
  EXPECT_EQ(exit.status, 0) << exit.out;
}

TEST_F(Containment, ACrashInASetUpCallNamesThatCallAndNoRule) {
  for (const auto& [failure, call] : {std::pair("crashes_in_finish", "SIGSEGV in glFinish"),
                                      {"crashes_on_long_source", "SIGSEGV in glShaderSource"}}) {
    const Target target =
        run_faulty(failure, "--profile core --case 'shader.shared.*' --case 'shader.overwrite.*'")
            .targets.at(0);
    EXPECT_THAT(broken_rules(target), IsEmpty());
    EXPECT_THAT(last.out, HasSubstr(std::string("The driver crashes: ") + call));
  }
}

TEST_F(Containment, ACrashOnOneConstructSparesTheCasesThatMixThemAll) {
  const std::string options = "--profile core --case shader.source.";
  EXPECT_THAT(
      at_least(run_faulty("crashes_on_long_source", options + "'*'").targets.at(0), Verdict::fail),
      ElementsAre("shader.source.long_line"));
  EXPECT_EQ(
      run_faulty("crashes_on_long_source", options + "crlf").targets.at(0).results.at(0).verdict,
      pass);
}

TEST_F(Containment, AThreadThatCannotBeStartedIsInconclusive) {
  const Target target = run_faulty("no_threads",
                                   "--profile core --case '*.shared.moved_context' --case "
                                   "'*.size.*' --case '*.unbound.*' --shuffle 1")
                            .targets.at(0);
  EXPECT_EQ(result_of(target, "shader.shared.moved_context").reason, "no thread could be started");
  EXPECT_THAT(at_least(target, warn), IsEmpty());
}

TEST_F(Containment, EndlessErrorsEnd) {
  const Target target =
      run_faulty("endless_errors", "--profile core --case 'shader.size.*'").targets.at(0);
  EXPECT_EQ(result_of(target, "shader.size.exact").verdict, fail);
}

TEST_F(Containment, NoDriverMakesARunTakeGigabytes) {
  run_faulty("claims_two_gigabytes",
             "--profile core --case 'shader.size.*' --case 'shader.length.*'");
  EXPECT_EQ(last.status, 1);
  run_faulty("zero_fills", "--profile core --case 'shader.size.*'");
  EXPECT_EQ(last.status, 0);
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  EXPECT_LT(usage.ru_maxrss, 1 << 20);
}

TEST_F(Containment, ACrashInTeardownIsReportedApart) {
  for (const auto& [failure, where] : {std::pair("crashes_in_terminate", "SIGSEGV in eglTerminate"),
                                       {"crashes_at_exit", "SIGSEGV in exit"}}) {
    EXPECT_EQ(
        run_faulty(failure, "--profile core --case 'shader.size.e*' --case 'shader.undefined.*'")
            .targets[0]
            .teardown,
        where);
    EXPECT_EQ(last.status, 0);
  }
}

TEST_F(Containment, ALockLeftByAnUndefinedCallMisleadsNoOtherCase) {
  const Target target =
      run_faulty("locks_while_reading", "--profile core --case '*.undefined.null_buffer'")
          .targets.at(0);
  for (const Result& result : target.results) {
    EXPECT_EQ(result.findings.at(0).observed, "a crash") << result.id;
  }
  EXPECT_EQ(target.teardown, "");
}

TEST_F(Containment, AnInterruptWritesWhatWasFinishedAndKeepsWhatWasThere) {
  run_faulty("", kFewCases);
  const std::string earlier = read("out/results.json");
  for (const char* signal : {"INT", "TERM"}) {
    EXPECT_EQ(signal_hanging_run(signal).status, 2);
    const infolog::Run run = load_results(path("out/results.json"));
    EXPECT_TRUE(run.incomplete);
    EXPECT_EQ(run.targets.at(0).results.size(), 2);
    EXPECT_EQ(read("out/results.previous.json"), earlier);
    EXPECT_TRUE(workers_are_gone());
  }
}

TEST_F(Containment, AKillLeavesNothingBehindAndNothingDamaged) {
  run_faulty("", kFewCases);
  const std::string earlier = read("out/results.json");
  EXPECT_NE(signal_hanging_run("KILL").status, 0);
  EXPECT_TRUE(workers_are_gone());
  EXPECT_EQ(read("out/results.json"), earlier);
  EXPECT_TRUE(std::filesystem::is_empty(path(".tmp")));
}

}  // namespace
}  // namespace infolog
