// The files that a run writes: none of the user's is lost, and none gives anything private away.
#include "harness/base/text.hpp"
#include "harness/results/privacy.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

constexpr const char* kFew = "--profile core --case 'shader.size.*'";

class Output : public Sandbox {
 protected:
  [[nodiscard]] bool is_kept(const std::string& results) const {
    return std::ranges::any_of(std::filesystem::directory_iterator(path("out")),
                               [&](const auto& file) { return read(file.path()) == results; });
  }
};

TEST_F(Output, SmallerRunsAndReportsKeepWhatWasThere) {
  run_faulty("", kFew);
  const std::string whole = read("out/results.json");
  const std::string one_case = "infolog run --out out --profile core " + kFaulty + " --case ";
  ASSERT_EQ(shell(one_case + "shader.size.one").status, 0);
  EXPECT_EQ(read("out/results.previous.json"), whole);
  ASSERT_EQ(shell(one_case + "shader.size.two; cp out/results.json two.json").status, 0);
  ASSERT_EQ(shell("infolog report two.json --out out && infolog report two.json --out out").status,
            0);
  EXPECT_TRUE(is_kept(whole));
}

TEST_F(Output, RepeatingARunLeavesOneCopy) {
  ASSERT_EQ(
      shell(format("for i in 1 2 3 4; do infolog run --out out {} {}; done", kFaulty, kFew)).status,
      0);
  EXPECT_EQ(shell("ls out/*.json").out, "out/results.json\nout/results.previous.json\n");
}

TEST_F(Output, AStrangersFileThatLooksLikeOursIsNotReplaced) {
  const std::pair<std::string, const char*> files[] = {{"matrix.csv", "testcase,owner\na,b\n"},
                                                       {"matrix.csv", "case,owner\na,b\n"},
                                                       {"matrix.md", "## infolog notes\n"},
                                                       {"results.json", R"({"tool": "infolog"})"}};
  for (const auto& [name, content] : files) {
    write("out/" + name, content);
    EXPECT_THAT(shell("infolog run --out out").err,
                HasSubstr(name + " was not written by infolog"));
    EXPECT_EQ(read("out/" + name), content);
    std::filesystem::remove(path("out/" + name));
  }
}

TEST_F(Output, ReportsAreWrittenWhateverStandardOutputIs) {
  EXPECT_EQ(run_faulty("", std::string(kFew) + " >&- 2>&-").targets.size(), 1);
  EXPECT_EQ(last.status, 0);
  EXPECT_EQ(run_faulty("", std::string(kFew) + " >/dev/full").targets.size(), 1);
  EXPECT_THAT(last.err, HasSubstr("cannot write to standard output"));
}

TEST_F(Output, AFullScratchFolderIsAvoidedOrNamed) {
  const std::string full =
      "unshare --mount --map-root-user sh -c 'mount -t tmpfs -o size=4k none /dev/shm && ";
  if (shell(full + "true'").status != 0) GTEST_SKIP() << "this user may not mount a folder";
  const std::string command = " infolog run --profile core --case shader.size.one " + kFaulty + "'";
  EXPECT_EQ(shell(full + "TMPDIR=" + command).status, 0);
  const Exit exit = shell(full + "TMPDIR=/dev/shm" + command);
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("set TMPDIR"));
}

TEST_F(Output, NothingPrivateIsInAReportOrAReproducer) {
  std::filesystem::create_directories(path("jo doe"));
  std::filesystem::copy_file(FAULTY_DRIVER, path("jo doe/libEGL.so"));
  write("jo doe/d.toml",
        "[[driver]]\nname = 'mine'\npath = 'libEGL.so'\nenv = { LICENCE = 'hunter2' }\n"
        "[[driver]]\nname = 'gone'\npath = 'gone.so'\noptional = true\n");
  const std::string variables =
      R"(HOME="$PWD/jo doe" LP_API_AUTH=hunter2 GALLIUM_LOG_FILE=hunter2 INFOLOG_FAULT=int_min_accepted )";
  const std::string options = R"(--drivers "$PWD/jo doe/d.toml" --profile core )";
  const Target target = run(options + "--case shader.errors.int_min_size", variables).targets.at(0);
  const Exit repro =
      shell(format("export {}; infolog repro shader.errors.int_min_size {} --report "
                   ">out/report.md 2>out/command.txt",
                   variables, options));
  EXPECT_EQ(repro.status, 0) << read("out/command.txt");
  const std::string host(trim(shell("uname -n").out));
  EXPECT_THAT(target.machine, testing::MatchesRegex("host-[0-9a-f]{8}"));
  EXPECT_NE(target.machine, host);
  for (const auto& file : std::filesystem::directory_iterator(path("out"))) {
    EXPECT_THAT(read(file.path()), Not(testing::AnyOf(HasSubstr("hunter2"), HasSubstr("jo doe"))))
        << file.path();
  }
  EXPECT_EQ(
      shell(R"(HOME="$PWD/jo doe"; )" + rerun_command(target, "shader.errors.int_min_size")).status,
      1);
}

TEST_F(Output, AFullFolderIsAnErrorThatLosesNothing) {
  run_faulty("", kFew);
  const std::string earlier = read("out/results.json");
  const Exit exit =
      shell("cp out/results.json in.json; (ulimit -f 8; infolog report in.json --out out)");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("cannot write out/matrix.html"));
  EXPECT_EQ(read("out/results.json"), earlier);
  EXPECT_EQ(shell("ls -A out | wc -l").out, "7\n");
}

TEST_F(Output, SomeoneElsesFileIsNeverReplaced) {
  write("out/junit.xml", "<testsuites name=\"theirs\"/>");
  const Exit exit = shell("infolog run --out out");
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.err, HasSubstr("out/junit.xml was not written by infolog"));
  EXPECT_EQ(read("out/junit.xml"), "<testsuites name=\"theirs\"/>");
}

TEST_F(Output, RunsThatShareAFolderLeaveOneWholeSetOfReports) {
  const Exit exit =
      shell("for n in 1 2 3 4; do infolog run --driver d$n=" FAULTY_DRIVER
            " --case 'shader.size.*' --out out >/dev/null || echo failed & done; wait");
  EXPECT_EQ(exit.out, "");
  const std::string id = load_results(path("out/results.json")).targets.at(0).id;
  for (const std::string file : {"matrix.csv", "matrix.md", "matrix.html", "junit.xml"}) {
    EXPECT_THAT(read("out/" + file), HasSubstr(id));
  }
}

}  // namespace
}  // namespace infolog
