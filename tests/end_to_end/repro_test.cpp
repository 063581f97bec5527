// faults_test.cpp tries a reproducer for each planted fault.
#include "harness/base/text.hpp"
#include "tests/reproducer.hpp"

namespace infolog {
namespace {

using Repro = Sandbox;

TEST_F(Repro, ShowsEveryFaultOfMesaAndPassesOnAConformantDriver) {
  std::vector<size_t> lines;
  for (const Target& target :
       run("--driver llvmpipe --profile compat --profile es " + kRecorded).targets) {
    for (const std::string& id : at_least(target, Verdict::warn)) {
      SCOPED_TRACE(id + " on " + target.id);
      const Reproducer program(*this, id + ' ' + target.options);
      lines.push_back(split_lines(program.source).size());
      const Exit exit = program.run();
      const Result& result = result_of(target, id);
      EXPECT_TRUE(shows_fault(exit)) << program.source;
      if (result.verdict != Verdict::crash) {
        EXPECT_THAT(exit.out, HasSubstr("BROKEN " + result.broken.at(0)));
      }
      const Exit mended = program.run_on(kFaulty);
      EXPECT_EQ(mended.status, 0) << mended.out << program.source;
    }
  }
  ASSERT_FALSE(lines.empty());
  std::ranges::sort(lines);
  EXPECT_LE(lines[lines.size() / 2], 70);
}

TEST_F(Repro, AFaultOfTheShaderCacheIsGoneOnSoftpipe) {
  if (!has("softpipe")) GTEST_SKIP() << "this Mesa has no softpipe";
  for (const std::string id : {"shader.cache.stale_log", "shader.extension.warn_again"}) {
    const Reproducer program(*this, id + " --driver llvmpipe --profile core");
    EXPECT_EQ(program.run().status, 1) << id;
    EXPECT_EQ(program.run_on("--driver softpipe").status, 0) << id;
  }
}

TEST_F(Repro, NamesItsClauseAndShowsTheLog) {
  const Reproducer program(*this, "shader.line.vertex --profile core " + kFaulty,
                           "INFOLOG_FAULT=lines_from_zero");
  EXPECT_THAT(program.source, testing::ContainsRegex("^// shader.line.vertex: .*GLSL.*#include"));
  EXPECT_THAT(program.source, Not(HasSubstr(FAULTY_DRIVER)));
  EXPECT_THAT(program.run().out,
              testing::ContainsRegex("expected [0-9]+\n  observed [0-9]+\n  the log  \"0:"));
}

TEST_F(Repro, ADriversTextStaysText) {
  const Reproducer program(*this, "shader.directive.percent_signs --profile core " + kFaulty,
                           "INFOLOG_FAULT=message_is_a_format,hostile_text");
  EXPECT_TRUE(shows_fault(program.run()));
  EXPECT_EQ(program.run("INFOLOG_FAULT=").status, 0);
}

TEST_F(Repro, ShowsADriverThatEndsTheProcess) {
  const Reproducer program(*this, "shader.errors.int_min_size --profile core " + kFaulty,
                           "INFOLOG_FAULT=exits");
  EXPECT_TRUE(shows_fault(program.run()));
  EXPECT_EQ(program.run("INFOLOG_FAULT=").status, 0);
}

TEST_F(Repro, OfACaseThatPassesHasItsOwnChecks) {
  const Reproducer program(*this, "shader.size.one_short --profile core " + kFaulty);
  EXPECT_EQ(program.run().status, 0);
  EXPECT_THAT(program.run("INFOLOG_FAULT=terminator_past_end").out,
              HasSubstr("BROKEN any-log.truncation.no-overrun"));
}

TEST_F(Repro, OfALongCaseThatPassesIsStillShort) {
  for (const std::string id : {"shader.story.by_lot", "program.shared.rebound_on_thread"}) {
    const Reproducer program(*this, format("{} --profile core {}", id, kFaulty));
    EXPECT_EQ(program.run().status, 0) << id;
  }
}

TEST_F(Repro, ABugReportIsReadyToPaste) {
  const Exit exit = shell(
      "INFOLOG_FAULT=lines_from_zero infolog repro shader.line.vertex "
      "--report --profile core " +
      kFaulty);
  EXPECT_EQ(exit.status, 0) << exit.err;
  EXPECT_THAT(exit.out, testing::ContainsRegex(
                            "Driver.*Version.*## Clause.*https://registry.khronos.org/.*## Steps.*"
                            "glCompileShader.*## Expected.*## Observed.*## Program.*main"));
}

TEST_F(Repro, TheReportOfACrashIsTitledAsOne) {
  EXPECT_THAT(shell("INFOLOG_FAULT=crashes infolog repro shader.errors.int_min_size --report "
                    "--profile core " +
                    kFaulty)
                  .out,
              testing::StartsWith("# The driver crashes"));
}

}  // namespace
}  // namespace infolog
