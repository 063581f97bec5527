// A broken or untested driver never gives a green run, and every report says what the status says.
#include <pugixml.hpp>

#include "tests/sandbox.hpp"

namespace infolog {
namespace {

constexpr const char* kOneCase = " --case shader.size.exact";

class NotDone : public Sandbox {
 protected:
  /// The last run's status and all its reports give this reason.
  void expect_not_done(const std::string& reason) const {
    EXPECT_EQ(last.status, 2);
    EXPECT_THAT(last.err, HasSubstr(reason));
    EXPECT_THAT(last.out, HasSubstr("\nNot done. "));
    EXPECT_THAT(read("out/matrix.md"), testing::StartsWith("## infolog ⚠\n\nNot done."));
    EXPECT_THAT(read("out/matrix.html"), HasSubstr("Not done: "));
    pugi::xml_document junit;
    ASSERT_TRUE(junit.load_string(read("out/junit.xml").c_str()));
    EXPECT_THAT(
        pugi::xpath_query("//testsuite[@name='infolog']//error/@message").evaluate_string(junit),
        HasSubstr(reason));
  }
};

TEST_F(NotDone, WithARequiredRendererMissing) {
  run(kFaulty + kOneCase + " --require 'NVIDIA*'");
  expect_not_done("the required renderer NVIDIA*");
  const Exit gtest =
      shell("INFOLOG_OPTIONS= infolog_gtest --gtest_filter=shader.size.exact --require 'NVIDIA*' " +
            kFaulty);
  EXPECT_EQ(gtest.status, 2);
  EXPECT_THAT(gtest.out, HasSubstr("[  FAILED  ] shader.size.exact"));
}

TEST_F(NotDone, WithNoDriverAtAllAndTheFleetsPageNamesThatRunner) {
  ASSERT_EQ(shell(format("infolog run {0}{1} --machine good --out good && cp -r good out", kFaulty,
                         kOneCase))
                .status,
            0);
  last = shell("INFOLOG_DEVICES=no_init infolog run --machine bad --out out " + kFaulty);
  expect_not_done("the driver faulty did not start");
  EXPECT_EQ(read("out/results.previous.json"), read("good/results.json"));
  ASSERT_EQ(shell("infolog report good out --out page").status, 0);
  EXPECT_THAT(read("page/matrix.html"),
              HasSubstr("Not done: on bad, the driver faulty did not start"));
  EXPECT_EQ(shell("infolog diff good out").status, 1);
}

TEST_F(NotDone, WithAPrefixThatLacksItsLibrary) {
  write("prefix/share/glvnd/egl_vendor.d/50_mesa.json",
        R"({"ICD": {"library_path": "libEGL_mesa.so.0"}})");
  run(std::string("--driver dev=prefix/share/glvnd/egl_vendor.d/50_mesa.json") + kOneCase);
  expect_not_done("the system's would be tested in its place");
}

TEST_F(NotDone, WithAProfileThatCrashesOrHangsWhileStarting) {
  if (!has("llvmpipe", "es")) GTEST_SKIP() << "this Mesa has no OpenGL ES";
  EXPECT_EQ(run(kFaulty + kOneCase, "INFOLOG_DEVICES=es_crashes").targets.size(), 2);
  expect_not_done("faulty/es did not start: SIGSEGV in eglCreateContext");
  run(kFaulty + kOneCase + " --timeout 1", "INFOLOG_DEVICES=es_hangs");
  expect_not_done("faulty/es did not start: hung in eglCreateContext");
}

TEST_F(NotDone, WithoutAProfileThatHasABaseline) {
  write("b/faulty-es-fails.txt", "");
  run(kFaulty + kOneCase, "INFOLOG_DEVICES=no_es");
  EXPECT_EQ(last.status, 0);
  for (const char* more : {"", " --driver llvmpipe --profile es"}) {
    run(kFaulty + kOneCase + " --baseline b" + more, "INFOLOG_DEVICES=no_es");
    expect_not_done("faulty/es did not start, although b/faulty-es-fails.txt");
  }
}

TEST_F(NotDone, WhenANamedDriverFallsFromAGpuToSoftware) {
  run(kFaulty + kOneCase, "INFOLOG_DEVICES=gpu_a");
  ASSERT_EQ(shell("infolog baseline out --out b && cp out/results.json gpu.json").status, 0);
  run(kFaulty + kOneCase + " --baseline b", "INFOLOG_DEVICES=gpu_a");
  EXPECT_EQ(last.status, 0);
  run(kFaulty + kOneCase + " --baseline b");
  expect_not_done("was made on hardware");
  run(kFaulty + kOneCase);
  EXPECT_EQ(shell("infolog diff gpu.json out").status, 1);
}

TEST_F(NotDone, WhenNothingOrLittleCouldBeJudged) {
  run(kFaulty + " --profile core --case 'shader.begin_end.*'");
  expect_not_done("no selected case could be judged: needs the compatibility profile");
  run_faulty("always_out_of_memory", "--profile core");
  expect_not_done("could be judged on faulty/core: the driver ran out of memory");
}

class Unjudged : public Sandbox {};

TEST_F(Unjudged, ACaseWhoseProgramHalfWasInconclusiveHasNotPassed) {
  const Target target =
      run_faulty("no_link_logs", "--profile compat --case '*.size.exact'").targets.at(0);
  EXPECT_EQ(result_of(target, "arb.size.exact").verdict, Verdict::inconclusive);
}

TEST_F(Unjudged, AnIgnoredNoErrorRequestIsSkipped) {
  const std::string options = kFaulty + kOneCase + " --profile core --case shader.mode.no_error";
  EXPECT_EQ(result_of(run(options).targets.at(0), "shader.mode.no_error").verdict, Verdict::pass);
  EXPECT_EQ(result_of(run(options, "INFOLOG_DEVICES=plain_contexts").targets.at(0),
                      "shader.mode.no_error")
                .reason,
            "needs a context of the kind no-error");
}

}  // namespace
}  // namespace infolog
