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
    const GuardedBuffer buffer(0, size);
    ASSERT_EQ(buffer.changed_before() + buffer.changed_after(), 0);
    buffer.data()[-1] = '\0';
    EXPECT_EQ(buffer.changed_before(), 1) << size;
    EXPECT_EQ(buffer.changed_after(), 0) << size;
    buffer.data()[size] = '\0';
    EXPECT_EQ(buffer.changed_after(), 1) << size;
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
  const Captured captured(outputs);
  EXPECT_EQ(captured.text.bytes, "abc");
  EXPECT_FALSE(captured.has_written_tail());
  EXPECT_FALSE(captured.has_embedded_nul());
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
