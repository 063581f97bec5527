// glslang's second opinion on what the source generator calls valid or wrong.
#include "cases/search/sources/source_writer.hpp"
#include "cases/search/sources/sources.hpp"
#include "harness/base/text.hpp"
#include "tests/sandbox.hpp"

namespace infolog::search {
namespace {

using Glslang = Sandbox;

TEST_F(Glslang, AgreesOnEverySpellingButTheseFew) {
  if (shell("command -v glslangValidator").status != 0)
    GTEST_SKIP() << "glslang-tools is not installed";
  const gl::Capabilities context{.version = 45, .profile = "core"};
  const Glsl glsl = Glsl(context).in_version(450);
  uint64_t words = 0;
  const std::function new_word = [&] { return next_unique(kUniqueWordPrefix, words); };
  for (size_t kind = kOptions; kind < sources().kinds.size(); ++kind) {
    if (version_for({kind}, glsl) > glsl.version()) continue;
    const bool is_wrong = construct_of({kind})->sort >= Construct::Sort::mistake;
    for (unsigned spelling = 0; spelling < construct_of({kind})->spellings.size(); ++spelling) {
      const WrittenSource source =
          write_source(source_trial(kind, spelling), glsl,
                       is_wrong ? Extra::mistakes : Extra::place_test, new_word);
      write(format("{}/{}.{}.vert", is_wrong ? "wrong" : "valid", sources().kinds[kind].name,
                   spelling),
            join(source.text.strings(), ""));
    }
  }
  // One process takes many files, since most of its time goes into starting.
  const Exit verdicts = shell("glslangValidator */*.vert");
  std::set<std::string> rejected;
  std::string file;
  for (const std::string_view line : split_lines(verdicts.out)) {
    if (line.ends_with(".vert")) file = line;
    if (line.starts_with("ERROR")) rejected.insert(file);
  }
  std::vector<std::string> disputed;
  const std::string files = shell("ls */*.vert").out;
  for (const std::string_view name : split_lines(files)) {
    if (rejected.contains(std::string(name)) != name.starts_with("wrong"))
      disputed.emplace_back(name);
  }
  EXPECT_GT(rejected.size(), 50);
  // GLSL 4.60 counts both page breaks as white space (3.1), and __LINE__ and __FILE__ as macros
  // (3.3).
  EXPECT_THAT(disputed,
              testing::IsSubsetOf({"valid/page_breaks.0.vert", "valid/page_breaks.1.vert",
                                   "valid/predefined.1.vert", "valid/predefined.2.vert"}));
}

}  // namespace
}  // namespace infolog::search
