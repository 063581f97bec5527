#include "harness/base/text.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

class CommandLine : public Sandbox {};

TEST_F(CommandLine, AJobThatCannotBeDoneSaysWhy) {
  const std::pair<const char*, const char*> jobs[] = {
      {"infolog", "give a command"},
      {"infolog run --profile vulkan", "vulkan"},
      {"infolog run --case 'no.such.*'", "no case matches no.such.*"},
      {"infolog run --device nothing", "--device nothing matches no device"},
      {"infolog run --driver a=missing.so", "missing.so: no such file"},
      {"infolog run --driver mesa", "--driver takes NAME=PATH"},
      {"infolog run --baseline nowhere", "--baseline nowhere: no such folder"},
      {"infolog run --timeout 0", "--timeout"},
      {"infolog run --jobs 0", "--jobs"},
      {"touch file; infolog run --out file/below", "cannot write to the folder file/below"},
      {"__EGL_VENDOR_LIBRARY_FILENAMES=/nowhere.json infolog run", "no device could be started"},
      {"infolog explain nonsense", "is no case, family or rule"},
      {"infolog repro nonsense", "there is no case nonsense"},
      {"infolog diff one.json", "2"},
      {"infolog shaders gone.frag", "gone.frag: no such file"},
      {"touch a.txt; infolog shaders a.txt", "give one with --stage"},
  };
  for (const auto& [command, cause] : jobs) {
    const Exit exit = shell(command);
    EXPECT_EQ(exit.status, 2) << command;
    EXPECT_THAT(exit.err, HasSubstr(cause)) << command;
  }
}

TEST_F(CommandLine, ListExplainHelpAndReportLoadNoDriver) {
  run("--driver llvmpipe --profile core --case shader.size.one");
  const std::pair<const char*, const char*> jobs[] = {
      {"list", "\nshader.errors.negative_size\n"},
      {"explain shader.errors.negative_size", "GL 4.6 §2.3.1"},
      {"explain program-log.read.complete", "program.size.exact"},
      {"explain shader-log.compile.overwrites",
       "advice    Compile each source in a new shader object."},
      {"explain shader-log.compile.overwrites", "glspec46.core.pdf#nameddest=section.7.1"},
      {"explain story", "Several objects over time\n  chapter   Life cycle"},
      {"--help", "Examples:"},
      {"--version", "infolog " INFOLOG_VERSION},
      {"report out/results.json", "1 case on 1 target"},
  };
  for (const auto& [arguments, text] : jobs) {
    const Exit exit = shell(std::string("LD_DEBUG=files infolog ") + arguments);
    EXPECT_EQ(exit.status, 0);
    EXPECT_THAT(exit.out, HasSubstr(text));
    EXPECT_THAT(exit.err, Not(HasSubstr("libEGL")));
  }
}

TEST_F(CommandLine, ThePrintedCommandRerunsTheFinding) {
  run_faulty("int_min_accepted", "--case shader.errors.int_min_size");
  const size_t start = last.out.find("INFOLOG_FAULT=");
  const Exit again = shell(last.out.substr(start, last.out.find("  repro ", start) - start));
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.out, HasSubstr("1 case on 1 target: 1 failure"));
}

TEST_F(CommandLine, ColourAndProgressAreForTerminals) {
  const std::string command = "infolog run --driver llvmpipe --profile core --case 'shader.size.*'";
  const Exit piped = shell(command);
  EXPECT_THAT(piped.out, Not(HasSubstr("\033")));
  EXPECT_EQ(piped.err, "");
  const std::string on_terminal = "TERM=xterm script -qec \"" + command + "\" /dev/null";
  EXPECT_THAT(shell("NO_COLOR= " + on_terminal).out,
              testing::AllOf(HasSubstr("\033[32m"), HasSubstr("Running: 1 of ")));
  EXPECT_THAT(shell("NO_COLOR=1 " + on_terminal).out, Not(HasSubstr("\033")));
}

TEST_F(CommandLine, InProcessPutsTheDriverWhereADebuggerSeesIt) {
  const std::string options = "--in-process --profile core --case shader.errors.int_min_size";
  EXPECT_EQ(
      run(kFaulty + ' ' + options, "ASAN_OPTIONS=detect_leaks=0 INFOLOG_FAULT=int_min_accepted")
          .targets.at(0)
          .results.at(0)
          .verdict,
      Verdict::fail);
  EXPECT_EQ(shell(format("ulimit -c 0; ASAN_OPTIONS=handle_segv=0 INFOLOG_FAULT=crashes "
                         "infolog run {} {}; echo $?",
                         kFaulty, options))
                .out,
            "139\n");
}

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
  write("s/future.comp", "#version 990\nvoid main() {}\n");
  write("s/notes.txt", "not a shader");
  const Exit exit = compile("s");
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.out, HasSubstr("s/good.VERT: compiles on llvmpipe\n"));
  EXPECT_THAT(exit.out, HasSubstr("\ns/deep/bad.frag.glsl:3: error: `nonsense' undeclared"));
  EXPECT_THAT(exit.out, HasSubstr("s/future.comp: skipped (needs #version 990)"));
  EXPECT_THAT(read("out/shaders.json"), HasSubstr(R"("severity":"error","line":3)"));
  EXPECT_THAT(read("out/shaders.html"), HasSubstr(R"(<mark data-line="3">)"));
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
  const Exit exit = compile("a.vert b.vert", "--driver llvmpipe " + kFaulty);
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

}  // namespace
}  // namespace infolog
