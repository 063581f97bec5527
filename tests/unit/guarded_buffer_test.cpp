#include <climits>
#include <cstring>

#include "harness/probe/captured_output.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

char* text_of(const Outputs& outputs) {
  return static_cast<char*>(const_cast<void*>(outputs.text().address));
}

TEST(GuardedBuffer, SeesOneByteOnEitherSide) {
  for (const int size : {0, 1, 3583, 4096, 100000, INT_MAX}) {
    for (const int64_t place : {int64_t{-1}, int64_t{size}}) {
      const Outputs outputs(size);
      ASSERT_EQ(Captured(outputs, "r").strays().value, 0);
      text_of(outputs)[place] = '\0';
      EXPECT_EQ(Captured(outputs, "r").strays().value, 1) << size << " at " << place;
    }
  }
}

TEST(GuardedBufferDeathTest, AWriteFarOutsideFaults) {
  EXPECT_DEATH(text_of(Outputs(16))[-1000] = '\0', "");
  EXPECT_DEATH(std::memset(text_of(Outputs(16)), 0, 70000), "");
}

TEST(Captured, TrustsNoLength) {
  const Outputs outputs(8);
  std::memcpy(text_of(outputs), "abc", 4);
  *static_cast<int*>(const_cast<void*>(outputs.number().address)) = INT_MAX;
  const Captured captured(outputs, "r");
  EXPECT_EQ(captured.text.bytes, "abc");
  EXPECT_EQ(captured.tail().value, 0);
  EXPECT_EQ((captured.number() - 1).code, "r.number - 1");
}

TEST(Outputs, ADumpShowsTheOverrun) {
  const Outputs outputs(3);
  std::memcpy(text_of(outputs), "abc", 4);
  const std::string log = "abcdef";
  const Dump dump = outputs.dump(&log);
  EXPECT_EQ(dump.offset, 0);
  EXPECT_EQ(dump.expected.substr(0, 4), std::string("ab\0\xA5", 4));
  EXPECT_EQ(dump.observed.substr(0, 4), std::string("abc\0", 4));
}

}  // namespace
}  // namespace infolog
