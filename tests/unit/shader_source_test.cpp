// Reading users' sources, putting them together, and tracing their lines.
#include "cli/shaders/assembler.hpp"
#include "cli/shaders/numbered_copy.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/text.hpp"
#include "tests/examples.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

/// Each line that has code names its file and its number.
std::string random_source(std::mt19937& random, const std::string& name,
                          const std::string& include = "") {
  const std::vector<std::string> ends = {"\n", "\r\n"};
  const std::vector<std::string> forms = {
      "{};",     "f({},",      "{});", "/* a */ {} // b", "#define A {} \\", "",
      "#line 7", "#pragma {}", include};
  std::string source;
  bool is_continued = false;
  for (size_t line = 1, count = random() % 30; line <= count || is_continued; ++line) {
    const std::string& form = forms[is_continued ? 0 : random() % forms.size()];
    source +=
        format(fmt::runtime(form), format("@{}:{}@", name, line)) + ends[random() % ends.size()];
    is_continued = form.ends_with('\\');
  }
  return source;
}

TEST(LogicalLines, KeepEveryLineOfAnyBytes) {
  std::mt19937 random(11);
  for (int i = 0; i < 3000; ++i) {
    const std::string source = "/" + random_bytes(random, 30);
    std::vector<std::string_view> lines;
    for (const LogicalLine& line : logical_lines(source)) {
      ASSERT_EQ(line.first, lines.size() + 1);
      lines.insert(lines.end(), line.lines.begin(), line.lines.end());
    }
    ASSERT_EQ(lines, split_lines(source));
  }
}

TEST(VersionLine, IsFoundBehindCommentsAndMarks) {
  EXPECT_EQ(version_line("\xEF\xBB\xBF/* #version 110\n*/ // a\r\n # version  300/**/es // b\r\n"),
            "#version 300 es");
  EXPECT_EQ(version_line("#version 450"), "#version 450");
  EXPECT_EQ(version_line("void main() {}\n#version 330\n"), "");
  for (const char* unknown :
       {"#version banana", "#version 300", "#version 303", "#version 120 core"})
    EXPECT_EQ(version_line(unknown), std::nullopt) << unknown;
}

TEST(NumberedCopy, LeadsFromEachOfItsLinesBackToTheSource) {
  std::mt19937 random(12);
  for (int i = 0; i < 500; ++i) {
    const bool is_old = i % 2 == 0;
    const NumberedCopy copy(random_source(random, "a"), is_old);
    int number = 1;
    for (const std::string_view line : split_lines(copy.text)) {
      if (contains(line, "@")) {
        ASSERT_THAT(std::string(line),
                    HasSubstr(format("@a:{}@", copy.line_for(number).value_or(0))))
            << copy.text;
      }
      number = line.starts_with("#line ")
                   ? std::stoi(std::string(line.substr(6))) + (is_old ? 1 : 0)
                   : number + 1;
    }
    EXPECT_EQ(copy.line_for(number + 1'000'000), std::nullopt);
  }
}

class Assembling : public Sandbox {};

TEST_F(Assembling, KnowsWhereEachLineCameFrom) {
  std::mt19937 random(13);
  for (int i = 0; i < 100; ++i) {
    write("a", random_source(random, "a", "#include \"b\""));
    write("b", random_source(random, "b"));
    write("p", random_source(random, "p", "#include \"b\""));
    const ShaderText shader =
        Assembler({.defines = {"X"}, .prelude = path("p"), .default_version = "300es"})
            .assemble(path("a"), "vertex", "V=1");
    ASSERT_THAT(shader.source, testing::StartsWith("#version 300 es\n#define X \n#define V 1\n"));
    int number = 0;
    for (const std::string_view line : split_lines(shader.source)) {
      const Place place = shader.place_of(++number);
      if (contains(line, "@")) {
        ASSERT_THAT(std::string(line), HasSubstr(format("@{}:{}@", place.file.back(), place.line)));
      }
    }
  }
}

TEST_F(Assembling, WithNoOptionLeavesEveryByte) {
  const std::string bytes =
      std::string(kByteOrderMark) + "#include \"b\"\r\r\n" + std::string(1, '\0');
  write("a", bytes);
  EXPECT_EQ(Assembler({}).assemble(path("a"), "vertex", "").source, bytes);
}

TEST_F(Assembling, GuardedHeadersThatAllIncludeEachOtherAreReadOnce) {
  constexpr int kHeaders = 40;
  for (int i = 0; i < kHeaders; ++i) {
    std::string text = format("#ifndef H{0}\n#define H{0}\n", i);
    for (int other = 0; other < kHeaders; ++other) text += format("#include \"{}.h\"\n", other);
    write(format("{}.h", i), text + "#endif\n");
  }
  write("a", "#include \"0.h\"\n");
  EXPECT_EQ(
      split_lines(Assembler({.defines = {"X"}}).assemble(path("a"), "vertex", "").source).size(),
      1 + 3 * kHeaders);
}

TEST(SourceText, NamesWhatCannotBeSeenAndIsNeverCutInACharacter) {
  EXPECT_EQ(with_invisibles_named("a\xC2\xA0=\tb\xC2\xAD\xC3\xA9"),
            "a<U+00A0>=\tb<U+00AD>\xC3\xA9");
  for (size_t limit = 0; limit < 12; ++limit)
    EXPECT_TRUE(is_utf8(abridge("\xE2\x82\xAC\xF0\x9F\x99\x82\xE2\x82\xAC\xC3\xA9", limit)));
}

}  // namespace
}  // namespace infolog
