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

}  // namespace
}  // namespace infolog
