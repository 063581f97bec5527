#include "harness/base/error.hpp"
#include "harness/protocol/messages.hpp"
#include "tests/examples.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

TEST(ResultsFile, KeepsEveryByte) {
  std::mt19937 random(6);
  for (int i = 0; i < 300; ++i) {
    const infolog::Run run = run_full_of(random_bytes(random));
    ASSERT_EQ(parse_results(results_json(run)).targets, run.targets);
  }
}

TEST(Messages, AreOneLineAndKeepEveryByte) {
  std::mt19937 random(7);
  for (int i = 0; i < 300; ++i) {
    const Result result = run_full_of(random_bytes(random)).targets[0].results[0];
    const std::string line = encode(Response{.result = result});
    ASSERT_EQ(line.find('\n'), line.size() - 1);
    ASSERT_EQ(decode_response(line).result, result);
  }
}

// format-1.json is what released versions wrote, so it must never be edited.
TEST(ResultsFile, Format1OpensWhole) {
  const std::filesystem::path file = kSourceTree / "tests/data/format-1.json";
  const infolog::Run run = load_results(file);
  EXPECT_EQ(results_json(run), read_bytes(file, kResultsFileLimit));
  const Result& result = result_of(run.targets.at(0), "shader.size.two");
  EXPECT_THAT(result.broken, ElementsAre("any-log.truncation.no-overrun"));
  EXPECT_EQ(result.log, "caf\xC3\n");
  EXPECT_TRUE(result.flaky());
}

TEST(ResultsFile, NeedsOnlyTheDocumentedFields) {
  const infolog::Run run = parse_results(
      R"({"format": 1, "later": [], "targets": [{"id": "a/es", "profile": "es", "vendor": "v",
      "renderer": "r", "version": "3", "results": [{"case": "shader.x.y", "verdict": "pass", "broken": []}]}]})");
  EXPECT_EQ(run.targets.at(0).device, "a");
  EXPECT_EQ(run.cases.at(0).id, "shader.x.y");
}

class DamagedResults : public Sandbox {};

TEST_F(DamagedResults, AreRefusedByName) {
  const std::string good =
      results_json(example_run({example_target("a", {{.id = "x", .verdict = Verdict::pass}})}));
  const auto changed = [&](std::string_view from, std::string_view to) {
    return std::string(good).replace(good.find(from), from.size(), to);
  };
  const std::pair<std::string, const char*> files[] = {
      {"", "not valid JSON"},
      {good.substr(0, good.size() / 2), "not valid JSON"},
      {std::string(1000000, '['), "nested more than 32"},
      {"[1]", "no \"format\""},
      {changed("\"format\":1", "\"format\":2"), "format 2 is newer"},
      {changed("\"pass\"", "\"fine\""), "unknown verdict \"fine\""},
      {changed("\"broken\":[]", "\"broken\":7"), "\"broken\" has number"},
      {changed("\"profile\"", "\"other\""), "\"profile\" is missing"},
      {std::string("\xFF\xFE{\0", 4), "UTF-16"},
  };
  for (const auto& [content, cause] : files) {
    write("bad.json", content);
    const Exit exit = shell("infolog report bad.json");
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.err, HasSubstr("bad.json: "));
    EXPECT_THAT(exit.err, HasSubstr(cause));
  }
  EXPECT_THAT(shell("truncate -s 300M big.json && infolog diff big.json big.json").err,
              HasSubstr("big.json: larger than the limit of 256 MiB"));
}

TEST_F(DamagedResults, AWindowsEditorDoesNoDamage) {
  infolog::Run run = run_full_of("text");
  run.not_done.clear();
  write("a.json", results_json(run));
  EXPECT_EQ(
      shell(
          R"({ printf '\xEF\xBB\xBF\r\n'; sed 's/$/\r/' a.json; } >b.json && infolog diff a.json b.json)")
          .status,
      0);
}

}  // namespace
}  // namespace infolog
