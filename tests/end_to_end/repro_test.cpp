#include "tests/sandbox.hpp"

namespace infolog {
namespace {

class Repro : public Sandbox {
 protected:
  void build(const std::string& options, const std::string& variables = "") {
    const Exit exit =
        shell(format("{} infolog repro {} >repro.c && cc -Wall -Wextra -Werror repro.c -lEGL",
                     variables, options));
    ASSERT_EQ(exit.status, 0) << options << '\n' << exit.err;
  }
};

TEST_F(Repro, ShowsEveryFaultOfMesa) {
  for (const Target& target : run("--driver llvmpipe --profile compat --profile es").targets) {
    for (const std::string& id : at_least(target, Verdict::warn)) {
      SCOPED_TRACE(id);
      build(id + ' ' + target.options);
      const Exit exit = shell("ulimit -c 0; ./a.out");
      const Result& result = result_of(target, id);
      if (result.verdict == Verdict::crash) {
        EXPECT_GT(exit.status, 128);
        EXPECT_THAT(exit.out, HasSubstr(result.reason));
      } else {
        EXPECT_EQ(exit.status, 1);
        EXPECT_THAT(exit.out, HasSubstr("BROKEN " + result.broken.at(0)));
        EXPECT_THAT(exit.out, HasSubstr("\n  observed " + result.findings.at(0).observed));
      }
    }
  }
}

TEST_F(Repro, TheStaleLogProgramPassesOnSoftpipe) {
  if (!has("softpipe")) GTEST_SKIP() << "this Mesa has no softpipe";
  build("shader.cache.stale_log --device llvmpipe");
  EXPECT_EQ(shell("./a.out").status, 1);
  EXPECT_EQ(shell("GALLIUM_DRIVER=softpipe ./a.out").status, 0);
  build("shader.cache.stale_log --driver softpipe");
  EXPECT_EQ(shell("./a.out").status, 0);
}

// Between them these use threads, other contexts, lists, long sources, binaries and floats.
TEST_F(Repro, FailsWhileTheFaultIsThereAndNoLonger) {
  const std::pair<const char*, const char*> faults[] = {
      {"terminator_past_end", "pipeline.size.one_short"},
      {"size_ignored", "shader.long.past_megabyte"},
      {"others_see_old_log", "program.shared.rebound_on_thread"},
      {"logs_die_with_creator", "shader.shared.outlives_creator"},
      {"read_is_recorded_too", "arb.list.read"},
      {"binary_keeps_log", "program.binary.replaces_log"},
      {"float_length_is_zero", "arb.length.as_float"},
      {"reads_when_lost", "program.mode.lost"},
      {"lines_from_zero", "shader.line.grammar"},
      {"message_is_a_format,hostile_text", "shader.directive.percent_signs"},
      {"exits", "shader.errors.int_min_size"},
      {"int_max_overflows", "shader.size.int_max"},
  };
  for (const auto& [fault, id] : faults) {
    SCOPED_TRACE(fault);
    build(format("{} {} --profile compat", id, kFaulty), std::string("INFOLOG_FAULT=") + fault);
    const int with_fault = shell(format("ulimit -c 0; INFOLOG_FAULT={} ./a.out", fault)).status;
    EXPECT_TRUE(with_fault == 1 || with_fault > 128) << with_fault;
    EXPECT_EQ(shell("./a.out").status, 0);
  }
}

TEST_F(Repro, OfACaseThatPassesHasEveryCheck) {
  build("shader.state.failed --profile core " + kFaulty);
  EXPECT_EQ(shell("./a.out").status, 0);
  EXPECT_THAT(shell("INFOLOG_FAULT=length_like_snprintf ./a.out").out,
              HasSubstr("BROKEN any-log.truncation.length-is-written"));
}

}  // namespace
}  // namespace infolog
