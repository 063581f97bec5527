// What the suite has to find on real drivers, and that it finds the same every time.
#include "cases/catalog.hpp"
#include "tests/reproducer.hpp"

namespace infolog {
namespace {

using testing::IsSupersetOf;

std::map<std::string, Verdict> verdicts_of(const Target& target) {
  std::map<std::string, Verdict> verdicts;
  for (const Result& result : target.results) verdicts[result.id] = result.verdict;
  return verdicts;
}

class Mesa : public Sandbox {};

TEST_F(Mesa, HasItsKnownFaults) {
  const Target target = run("--driver llvmpipe --profile compat").targets.at(0);
  const std::set<std::string> broken = broken_rules(target);
  EXPECT_THAT(broken,
              IsSupersetOf({"shader-log.compile.overwrites", "glsl.extension.unsupported-warns",
                            "program-log.validate.overwrites", "glsl.diagnostic.string-number"}));
  EXPECT_EQ(broken.contains("glsl.line-directive.string-number"),
            release_name(target.version) == "mesa-22.3");
  EXPECT_TRUE(target.software);
}

TEST_F(Mesa, OnlyABackEndWithACacheKeepsAStaleLog) {
  if (!has("softpipe")) GTEST_SKIP() << "this Mesa has no softpipe";
  const infolog::Run run =
      this->run("--driver llvmpipe --driver softpipe --profile core --case shader.cache.stale_log");
  EXPECT_EQ(run.targets.at(0).results[0].verdict, Verdict::fail);
  EXPECT_EQ(run.targets.at(1).results[0].verdict, Verdict::pass);
}

TEST_F(Mesa, GivesTheSameVerdictsTwentyTimesInAnyOrder) {
  const std::string options = "--driver llvmpipe " + kRecorded;
  const infolog::Run first = run(options);
  for (int seed = 0; seed < 20; ++seed) {
    const infolog::Run again = run(options + (seed % 2 == 0 ? "" : format(" --shuffle {}", seed)));
    for (size_t i = 0; i < first.targets.size(); ++i) {
      ASSERT_EQ(verdicts_of(again.targets.at(i)), verdicts_of(first.targets[i])) << seed;
    }
  }
}

class MesaAlone : public Sandbox, public testing::WithParamInterface<const char*> {};

TEST_P(MesaAlone, GivesEachCaseTheVerdictItHasAmongTheOthers) {
  const std::string options = kRecorded + " --driver llvmpipe --profile compat --case ";
  const Target together = run(options + "'*'").targets.at(0);
  for (const Result& result : together.results) {
    if (!result.id.starts_with(GetParam())) continue;
    EXPECT_EQ(run(options + result.id).targets.at(0).results.at(0).verdict, result.verdict)
        << result.id;
  }
}

INSTANTIATE_TEST_SUITE_P(Slow, MesaAlone, testing::Values("shader", "program", "pipeline", "arb"),
                         [](const auto& it) { return it.param; });

TEST_F(Mesa, APlainGl21ContextSkipsWithReasons) {
  const infolog::Run run = this->run(
      kFaulty + " --profile compat",
      "MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLSL_VERSION_OVERRIDE=120 MESA_EXTENSION_MAX_YEAR=2006");
  const Target& target = run.targets.at(0);
  EXPECT_THAT(target.version, testing::StartsWith("2.1"));
  EXPECT_EQ(target.environment.at("MESA_GL_VERSION_OVERRIDE"), "2.1");
  EXPECT_THAT(at_least(target, Verdict::warn), IsEmpty()) << last.out;
  EXPECT_EQ(result_of(target, "shader.begin_end.read").verdict, Verdict::pass);
  EXPECT_THAT(result_of(target, "pipeline.size.exact").reason, HasSubstr("needs OpenGL 4.1"));
}

TEST_F(Mesa, AnOverriddenVersionOrForcedNoErrorBreaksNoFurtherRule) {
  const std::set<std::string> usual =
      broken_rules(run("--driver llvmpipe --profile compat").targets.at(0));
  for (const char* variable :
       {"MESA_GL_VERSION_OVERRIDE=2.1", "MESA_SHADER_CACHE_DISABLE=true", "MESA_NO_ERROR=1"}) {
    const Target target = run("--driver llvmpipe --profile compat", variable).targets.at(0);
    EXPECT_THAT(usual, IsSupersetOf(broken_rules(target))) << variable;
    EXPECT_EQ(last.status, 1);
  }
  EXPECT_THAT(read("out/junit.xml"), HasSubstr("needs a context that reports errors"));
}

TEST_F(Mesa, LeavesTheUsersCacheAndSecretsAlone) {
  run("--driver llvmpipe --case '*.cache.*'",
      "HOME=$PWD/home XDG_CACHE_HOME=$PWD/home MESA_SHADER_CACHE_DIR=$PWD/home "
      "MESA_CI_TOKEN=hunter2");
  EXPECT_FALSE(std::filesystem::exists(path("home")));
  EXPECT_TRUE(std::filesystem::is_empty(path(".tmp")));
  EXPECT_THAT(read("out/results.json"), Not(HasSubstr("hunter2")));
}

class FetchedDrivers : public Sandbox {
 protected:
  /// The driver's first target, given by its path alone; nothing if it was not fetched.
  std::optional<Target> run_on(const std::string& name, const std::string& file) {
    const std::filesystem::path library = kSourceTree / ".drivers" / name / file;
    if (!std::filesystem::exists(library)) return std::nullopt;
    const infolog::Run all = run(format("--driver '{}={}' --baseline '{}'", name, library.string(),
                                        (kSourceTree / "fixtures/baselines").string()));
    EXPECT_EQ(last.status, 0) << last.out;
    EXPECT_THAT(broken_rules(all.targets.at(0)), Contains("glsl.diagnostic.string-number"));
    EXPECT_THAT(broken_rules(all.targets.at(0)),
                Not(Contains("glsl.line-directive.string-number")));
    return all.targets.at(0);
  }

  static std::string answer(const Target& target, std::string_view id) {
    return result_of(target, id).findings.at(0).observed;
  }
};

TEST_F(FetchedDrivers, NewMesaIsNotTheSystemsByEitherPath) {
  for (const char* file : {"share/glvnd/egl_vendor.d/50_mesa.json", "lib/libEGL_mesa.so.0"}) {
    const std::optional<Target> target = run_on("mesa-26.2", file);
    if (!target) GTEST_SKIP() << "./suite drivers fetches it";
    EXPECT_EQ(release_name(target->version), "mesa-26.2");
  }
}

TEST_F(FetchedDrivers, AllHaveExactlyTheirRecordedFaults) {
  if (!std::filesystem::exists(kSourceTree / ".drivers/gl4es"))
    GTEST_SKIP() << "./suite drivers fetches them";
  const infolog::Run all = run(format(
      "--drivers '{0}/fixtures/drivers.toml' --baseline '{0}/fixtures/baselines' --profile compat "
      "--device radeonsi --device nouveau --device r300 --device virgl --device gl4es",
      kSourceTree.string()));
  EXPECT_EQ(last.status, 0) << last.out << last.err;
  for (const Target& target : all.targets) {
    EXPECT_EQ(target.shim.empty(), target.device == "virgl" || target.device == "gl4es")
        << target.id;
    // OpenGL 2.1 is given the mistakes too.
    EXPECT_GE(std::ranges::count_if(target.samples,
                                    [](const Result& it) { return it.accepted == false; }),
              45)
        << target.id;
  }
}

TEST_F(FetchedDrivers, AReproducerRunsOnALayerAndOnAShim) {
  if (!std::filesystem::exists(kSourceTree / ".drivers/gl4es"))
    GTEST_SKIP() << "./suite drivers fetches them";
  for (const char* device : {"gl4es", "r300"}) {
    const std::string options =
        format(" --drivers '{}/fixtures/drivers.toml' --profile compat --device {}",
               kSourceTree.string(), device);
    EXPECT_EQ(Reproducer(*this, "shader.cache.stale_log" + options).run().status, 1) << device;
    EXPECT_EQ(Reproducer(*this, "shader.size.two" + options).run().status, 0) << device;
  }
}

TEST_F(FetchedDrivers, Angle) {
  const std::optional<Target> target = run_on("angle", "usr/lib/chromium/libEGL.so");
  if (!target) GTEST_SKIP() << "./suite drivers fetches it";
  EXPECT_EQ(answer(*target, "shader.question.encoding"), "bytes that are not UTF-8");
  EXPECT_EQ(answer(*target, "program.question.failed_shader"), "text");
}

TEST_F(FetchedDrivers, SwiftShader) {
  const std::optional<Target> target =
      run_on("swiftshader", "bin/KaleidoApp/bin/swiftshader/libEGL.so");
  if (!target) GTEST_SKIP() << "./suite drivers fetches it";
  EXPECT_EQ(answer(*target, "shader.question.encoding"), "bytes that are not UTF-8");
  EXPECT_EQ(answer(*target, "program.question.failed_shader"), "an empty log");
}

}  // namespace
}  // namespace infolog
