// `infolog shaders`.
#include <pugixml.hpp>

#include "harness/base/text.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

using testing::AllOf;

class Shaders : public Sandbox {
 protected:
  Exit compile(const std::string& operands, const std::string& driver = "--driver llvmpipe") {
    return shell("INFOLOG_FAULT=crashes_on_keyword infolog shaders --profile core --out out " +
                 driver + ' ' + operands);
  }
};

constexpr std::string_view kGood = "#version 330\nvoid main() {}\n";

TEST_F(Shaders, GiveDiagnosticsThatEditorsFollow) {
  write("s/good.VERT", kGood);
  write("s/deep/bad.frag.glsl", "#version 330\r\n\r\nvoid main() { nonsense; }\r\n");
  write("s/notes.txt", "not a shader");
  const Exit exit = compile("s");
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.out, Not(HasSubstr("good.VERT")));
  EXPECT_THAT(compile("s --verbose").out, HasSubstr("s/good.VERT: compiles on llvmpipe\n"));
  EXPECT_THAT(exit.out, HasSubstr("\ns/deep/bad.frag.glsl:3: error: `nonsense' undeclared"));
  EXPECT_THAT(read("out/shaders.json"), HasSubstr(R"("severity":"error","line":3)"));
  EXPECT_THAT(read("out/shaders.html"), HasSubstr(R"(<mark data-line="3" class="fail">)"));
}

TEST_F(Shaders, AByteOrderMarkIsNamed) {
  write("marked.glsl", std::string(kByteOrderMark) + std::string(kGood));
  EXPECT_THAT(compile("--stage vert marked.glsl").out,
              HasSubstr("marked.glsl: note: the driver trips on the byte-order mark"));
}

TEST_F(Shaders, EqualFilesGetEqualWarnings) {
  for (const char* name : {"a.vert", "b.vert"}) {
    write(name, "#version 330\n#extension GL_no_such : warn\nvoid main() {}\n");
  }
  EXPECT_THAT(compile("a.vert b.vert").out, HasSubstr("b.vert:2: warning: "));
}

TEST_F(Shaders, ACrashCostsOneFileAndIsADisagreement) {
  write("a.vert", std::string(kGood) + "// CRASH\n");
  write("b.vert", kGood);
  const Exit exit = compile("a.vert b.vert -v", "--driver llvmpipe " + kFaulty);
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out,
              HasSubstr("a.vert: DRIVERS DISAGREE: compiles on llvmpipe; crashes on faulty\n"));
  EXPECT_THAT(exit.out, HasSubstr("b.vert: compiles on llvmpipe, faulty\n"));
}

TEST_F(Shaders, ADriverThatHangsOnAllOfThemIsGivenUpOn) {
  for (int i = 0; i < 50; ++i) write(format("s/{}.vert", i), kGood);
  const Exit exit = shell(
      "INFOLOG_FAULT=every_read_hangs infolog shaders --profile core --timeout 0.5 s " + kFaulty);
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("hangs 5  not judged 45"));
}

TEST_F(Shaders, TheBufferRulesAreCheckedOnEveryLog) {
  write("a.vert", "#version 330\nwrong\n");
  const Exit exit =
      shell("INFOLOG_FAULT=terminator_past_end infolog shaders --profile core a.vert " + kFaulty);
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.out, HasSubstr("the driver breaks any-log.truncation.no-overrun"));
}

TEST_F(Shaders, EveryBuiltInMistakeIsRejected) {
  const infolog::Run run = this->run("--driver llvmpipe --profile core");
  const auto& samples = run.targets.at(0).samples;
  EXPECT_GE(samples.size(), 50);
  for (const Result& sample : samples) {
    // Desktop Mesa lets an input that nothing writes go by, which is part of what the page shows.
    if (sample.id == "link_varying_missing") continue;
    EXPECT_EQ(sample.accepted, false) << sample.id;
  }
}

TEST_F(Shaders, AMessageIsTracedThroughPreludeIncludesAndDefines) {
  write("head.glsl", "#version 330\r\nconst float first = in_prelude;\r\n");
  write("inc/light.glsl",
        std::string(kByteOrderMark) +
            "#pragma once\n#include \"deep.glsl\"\nconst float third = in_light;\n");
  write(
      "inc/deep.glsl",
      "#ifndef DEEP\n#define DEEP\n#include <light.glsl>\nconst float second = in_deep;\n#endif\n");
  write("a.vert",
        "#extension GL_GOOGLE_include_directive : require\n#include <light.glsl>\n#include "
        "\"light.glsl\"\n"
        "/*\n#include \"gone\"\n*/\n#if GAIN == 2 && defined(PLAIN)\nconst float fourth = "
        "in_file;\n#endif\n");
  const std::string printed = compile("a.vert -I inc --prelude head.glsl -DGAIN=2 -D PLAIN").out;
  for (const char* line :
       {"\nhead.glsl:2: error: `in_prelude'", "\ninc/deep.glsl:4: error: `in_deep'",
        "\ninc/light.glsl:3: error: `in_light'", "\na.vert:8: error: `in_file'"})
    EXPECT_THAT(printed, HasSubstr(line));
  EXPECT_THAT(printed, Not(HasSubstr("redeclared")));
}

TEST_F(Shaders, AMessageIsOnTheTrueLineWhateverTheDriverCounts) {
  const std::pair<std::string, int> sources[] = {
      {"#version 330\n#line 1 1\nfloat twice(float x) {\n  return 2.0 * x;\n}\n#line 1 0\nvoid "
       "main() {\n\n  nonsense;\n}\n",
       9},
      {"#version 120\n#line 500\n\nvoid main() { nonsense; }\n", 4},
      {"#version 330\n#define ADD(a, b) a + b\nconst int x = ADD(1,\n\n  2);\nvoid main() { "
       "nonsense; }\n",
       6},
      {"#version 330\n#if 0\n#line 70\nskipped\n#else\nvoid main() {\n#line 9 3\nnonsense; "
       "}\n#endif\n",
       8},
      {"#version 330\r\r#define A 1 \\\r\n + 2\rvoid main() { nonsense; }", 5}};
  for (const auto& [source, line] : sources) {
    write("a.vert", source);
    EXPECT_THAT(compile("a.vert").out, HasSubstr(format("\na.vert:{}: error: `nonsense'", line)))
        << source;
  }
  write("a.vert", "#version 330\n\nvoid main() { nonsense; }\n");
  EXPECT_THAT(
      shell("INFOLOG_FAULT=lines_from_zero infolog shaders --profile core a.vert " + kFaulty).out,
      Not(HasSubstr("a.vert:2:")));
}

TEST_F(Shaders, LinesThatDriversJoinAreGivenAsARange) {
  const auto message_for = [&](const std::string& code) {
    write("a.vert", "#version 330\n#define ADD(a, b) a + b\nvoid main() {\n" + code + "\n}\n");
    return compile("a.vert").out;
  };
  for (const char* code : {"/* a\n b\n */ oops;", "1.0 + \\\n 2.0 + \\\n oops;",
                           "ADD(1.0,\n\n 2.0); oops;", "ADD\n(1.0,\n oops);"})
    EXPECT_THAT(message_for(code),
                testing::ContainsRegex(
                    "a.vert:6: error: `oops'|`oops' undeclared .somewhere in lines 4 to 6"))
        << code;
  EXPECT_THAT(message_for("/* a\n */\nmax(oops,\n 2.0);"),
              HasSubstr("a.vert:6: error: `oops' undeclared ["));
}

TEST_F(Shaders, AnIncludeThatWasNotFollowedIsNamed) {
  write("inc/main.glsl", "void main() {}\n");
  write("a.vert", "#version 330\n#include \"inc\\main.glsl\"\n");
  EXPECT_THAT(compile("a.vert").out, HasSubstr("with -I DIR, infolog follows it"));
  EXPECT_EQ(compile("a.vert -I . --fail-on error").status, 0);
}

TEST_F(Shaders, ALineThatCannotBeTracedIsNotMarked) {
  write("a.vert",
        "#version 330\n#line 50 2\n#if __LINE__ == 50\n#error here\n#endif\nvoid main() {}\n");
  EXPECT_THAT(
      compile("a.vert").out,
      testing::ContainsRegex("\na.vert: error: #error here .the driver says line 51 of string 2"));
  EXPECT_THAT(read("out/shaders.html"), Not(HasSubstr("<mark")));
}

TEST_F(Shaders, AMissingIncludeOrACycleIsAnErrorOfThatFileAlone) {
  write("s/missing.vert", "#version 330\n\n#include \"gone.glsl\"\n");
  write("s/cycle.vert", "#version 330\n#include \"one.h\"\n");
  write("s/one.h", "#include \"two.h\"\n");
  write("s/two.h", "\n#include \"one.h\"\n");
  write("s/unused.vert",
        "#version 330\n#ifdef OTHER\n#include \"gone.glsl\"\n#endif\nvoid main() {}\n");
  EXPECT_THAT(compile("s -I s").out,
              AllOf(HasSubstr("s/missing.vert:3: error: #error cannot find the include gone.glsl"),
                    HasSubstr("s/two.h:2: error: #error include cycle through s/one.h"),
                    HasSubstr("compiles 1  fails 2")));
}

TEST_F(Shaders, TheStagesOfAFileOrAStemAreLinked) {
  write("s/both.glsl",
        "#ifdef VERTEX\nuniform vec2 size;\nvoid main() { gl_Position = size.xyxy; }\n#else\n"
        "uniform vec4 size;\nout vec4 colour;\nvoid main() { colour = size; }\n#endif\n");
  for (const char* name : {"s/pair.vert", "s/pair.frag.glsl", "s/alone.frag", "s/twice.vs",
                           "s/twice.vert", "s/half.vert"})
    write(name, kGood);
  write("s/half.frag", "wrong");
  const Exit exit =
      compile("s --link --stage vertex:VERTEX --stage frag:FRAGMENT --default-version 330 -v");
  EXPECT_EQ(exit.status, 0);
  for (const char* line :
       {"s/both.glsl (vertex): compiles",
        "s/both.glsl (program): does not link on llvmpipe\ns/both.glsl: error: uniform `size'",
        "s/pair (program): links", "s/half.frag:1: error", "s/twice: not linked",
        "in the same folder: s/alone.frag.", "9 shaders and 2 programs"})
    EXPECT_THAT(exit.out, HasSubstr(line));
  EXPECT_THAT(compile("--link $PWD/s/pair.vert s/pair.frag.glsl").out, HasSubstr("and 1 program"));
}

TEST_F(Shaders, FailOnGatesAndJunitSaysWhy) {
  write("good.vert", kGood);
  write("warns.vert", "#version 330\n#extension GL_no_such : warn\nvoid main() {}\n");
  write("bad.vert", "#version 330\nwrong\n");
  const std::tuple<const char*, const char*, int> gates[] = {
      {"good.vert", "warning", 0}, {"warns.vert", "error", 0}, {"warns.vert", "Warning", 1},
      {"bad.vert", "disagree", 0}, {"bad.vert", "warning", 1}, {"good.vert bad.vert", "error", 1}};
  for (const auto& [files, what, status] : gates)
    EXPECT_EQ(compile(format("{} --fail-on {}", files, what)).status, status)
        << files << ' ' << what;
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_string(read("out/shaders-junit.xml").c_str()));
  EXPECT_THAT(pugi::xpath_query(
                  "concat(/*/@tests, ' ', /*/@failures, ' ', //failure/@message, ' ', //failure)")
                  .evaluate_string(junit),
              testing::ContainsRegex("^2 1 a driver rejects it .*bad.vert:[23]: error"));
}

TEST_F(Shaders, OnlyTargetsOfOneProfileCanDisagree) {
  if (!has("llvmpipe", "es")) GTEST_SKIP() << "this Mesa has no OpenGL ES";
  write("a.frag",
        "uniform float no_precision;\nvoid main() { gl_FragColor = vec4(no_precision); }\n");
  const Exit exit = shell("infolog shaders a.frag --driver llvmpipe --fail-on disagree");
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.out, AllOf(HasSubstr("fails on llvmpipe/es"), HasSubstr("disagree on 0")));
}

TEST_F(Shaders, AVersionThatNoLanguageHasGoesToTheDrivers) {
  write("s/a.vert", "#version 300\nvoid main() {}\n");
  write("s/b.vert", "#version 303\nvoid main() {}\n");
  write("s/c.vert", "#version 460\nvoid main() {}\n");
  const Exit exit = shell(
      "MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 infolog shaders s --driver "
      "llvmpipe --profile core --out out --fail-on error");
  EXPECT_THAT(exit.out, AllOf(HasSubstr("s/a.vert:1: error"), HasSubstr("s/b.vert:1: error"),
                              HasSubstr("s/c.vert: skipped (needs #version 460)"),
                              HasSubstr("1 that every target skipped"), HasSubstr("objects to 3")));
  EXPECT_THAT(read("out/shaders.html"), HasSubstr("needs #version 460"));
}

TEST_F(Shaders, NothingInAFolderIsDroppedInSilence) {
  write("s/sum.cs", "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}\n");
  write("s/Game.cs", "class Game {}\n");
  write("elsewhere/far.vert", kGood);
  ASSERT_EQ(shell("cd s && ln -s ../elsewhere linked && ln -s . again && ln -s gone dangling.vert "
                  "&& ln -s self self")
                .status,
            0);
  const Exit exit = compile("s -v");
  EXPECT_EQ(exit.status, 0) << exit.err;
  for (const char* part :
       {"s/sum.cs: compiles", "s/linked/far.vert: compiles", "left out 1 file named *.cs",
        "s/dangling.vert: left out", "s/self: left out", "2 shaders on"})
    EXPECT_THAT(exit.out, HasSubstr(part));
}

TEST_F(Shaders, ABadOptionIsNamed) {
  write("a.vert", kGood);
  const std::pair<const char*, const char*> options[] = {
      {"-D 1x", "cannot define \"1x\""},    {"-I gone", "-I gone: no such folder"},
      {"--prelude gone", "gone"},           {"--default-version 300", "no such version"},
      {"--stage pixel:X", "no such stage"}, {"--fail-on all", "--fail-on"}};
  for (const auto& [option, cause] : options) {
    const Exit exit = compile(std::string("a.vert ") + option);
    EXPECT_EQ(exit.status, 2) << option;
    EXPECT_THAT(exit.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace infolog
