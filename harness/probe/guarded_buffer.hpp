#pragma once

#include <cstddef>
#include <string_view>

namespace infolog {

/// The longest log that is read whole. Only the start of a larger buffer is filled and checked.
inline constexpr size_t kLogLimit = size_t{8} << 20;

/// How many of these bytes no longer hold the fill.
size_t count_changed(std::string_view bytes);

/// Memory for a driver to write to: non-zero fill, canaries on both sides, then no-access pages.
/// Buffers of similar size share their memory, so only the latest one in a `slot` is valid.
class GuardedBuffer {
 public:
  static constexpr size_t kCanaries = 256;

  GuardedBuffer(size_t slot, size_t size);

  void refill();

  [[nodiscard]] char* data() const { return data_; }
  /// The buffer, up to kLogLimit of it.
  [[nodiscard]] std::string_view inside() const;
  /// Bytes `from` to `to` counted from the buffer's start, canaries included.
  [[nodiscard]] std::string_view window(ptrdiff_t from, ptrdiff_t to) const;
  /// The bytes before the first NUL, or all of them.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] size_t changed_before() const { return count_changed(before_); }
  [[nodiscard]] size_t changed_after() const { return count_changed(after_); }

 private:
  std::string_view before_;
  std::string_view after_;
  char* data_;
  size_t size_;
};

}  // namespace infolog
