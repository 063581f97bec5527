#include "harness/base/escape.hpp"

#include "harness/base/text.hpp"
#include "tests/examples.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

TEST(Escape, OrdinaryTextIsStoredAsItIs) {
  EXPECT_EQ(to_utf8("caf\xC3\xA9 \\n\n"), "caf\xC3\xA9 \\n\n");
}

TEST(Escape, StrayBytesAreSpelledOut) {
  EXPECT_EQ(to_utf8("'\xC3' \\x"), "'\\xc3' \\x5cx");
  EXPECT_EQ(to_utf8("\xC0\x80\xED\xA0\x80"), "\\xc0\\x80\\xed\\xa0\\x80");
}

TEST(Escape, AnyBytesSurviveStorage) {
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    const std::string bytes = random_bytes(random);
    ASSERT_TRUE(is_utf8(to_utf8(bytes)));
    ASSERT_EQ(from_utf8(to_utf8(bytes)), bytes);
  }
}

TEST(Escape, NothingPrintableControlsATerminal) {
  EXPECT_EQ(printable("\x1b[2J\xC2\x9B\xE2\x80\xAE"), "\\x1b[2J\\xc2\\x9b\\xe2\\x80\\xae");
  std::mt19937 random(2);
  for (int i = 0; i < 5000; ++i) {
    const std::string text = printable(random_bytes(random));
    ASSERT_TRUE(is_utf8(text));
    ASSERT_TRUE(std::ranges::none_of(text, [](char c) { return c >= 0 && c < ' '; }));
  }
}

TEST(Escape, Markup) { EXPECT_EQ(markup("<a b=\"c\">&'"), "&lt;a b=&quot;c&quot;&gt;&amp;&#39;"); }

TEST(Escape, MarkdownMakesNoLinkTableOrMention) {
  EXPECT_EQ(markdown("![a](b)|<i>"), "\\!\\[a\\](b)\\|&lt;i\\>");
  EXPECT_EQ(markdown("@me http://x"), "@&#8203;me http:/&#8203;/x");
}

TEST(Escape, ASpreadsheetSeesNoFormula) {
  EXPECT_EQ(csv_field("=1+1"), "'=1+1");
  EXPECT_EQ(csv_field(" @a,\"b\""), "\"' @a,\"\"b\"\"\"");
}

class Escaping : public Sandbox {};

TEST_F(Escaping, CAndTheShellReadBackTheSameBytes) {
  std::mt19937 random(3);
  std::string bytes;
  for (int i = 0; i < 300; ++i) bytes += random_bytes(random);
  write("a.c", format("#include <stdio.h>\nconst char s[] = {};\nint main(void) {{ fwrite(s, "
                      "1, sizeof s - 1, stdout); }}\n",
                      c_literal(bytes)));
  EXPECT_EQ(shell("cc -std=c11 -Werror a.c && ./a.out").out, bytes);
  std::erase(bytes, '\0');
  write("a.sh", "printf %s " + shell_word(bytes));
  EXPECT_EQ(shell("LC_ALL=C sh a.sh").out, bytes);
}

TEST(Text, EveryKindOfLineEndCountsOnce) {
  EXPECT_THAT(split_lines("a\r\nb\rc\n\nd\n"), ElementsAre("a", "b", "c", "", "d"));
}

TEST(Names, OutliveAnUpgrade) {
  EXPECT_EQ(renderer_name("llvmpipe (LLVM 15.0.6, 256 bits)"), "llvmpipe");
  EXPECT_EQ(renderer_name("NVIDIA H100 80GB HBM3/PCIe/SSE2"), "nvidia-h100-80gb-hbm3");
  EXPECT_EQ(renderer_name("Mesa Intel(R) UHD Graphics 620 (KBL GT2)"),
            "mesa-intel-uhd-graphics-620");
  EXPECT_EQ(renderer_name("zink Vulkan 1.3(llvmpipe (LLVM 17.0.6, 256 bits))"), "zink");
  EXPECT_EQ(release_name("4.5 (Core Profile) Mesa 22.3.6"), "mesa-22.3");
  EXPECT_EQ(release_name("OpenGL ES 3.2 NVIDIA 550.54.14"), "nvidia-550.54");
  EXPECT_EQ(release_name("2.1"), "");
}

}  // namespace
}  // namespace infolog
