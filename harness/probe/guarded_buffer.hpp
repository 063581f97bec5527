#pragma once

#include <cstddef>
#include <string_view>

namespace infolog {

/// The longest log that is read whole. A larger buffer is real, but only its start is watched.
inline constexpr size_t kLogLimit = size_t{8} << 20;

/// Memory for a driver to write to: non-zero fill, canaries on both sides, then no-access pages.
/// Buffers of similar size share their memory, so only the latest one of a `use` is valid.
class GuardedBuffer {
 public:
  enum class Use { number, text };
  static constexpr size_t kCanaries = 256;

  GuardedBuffer(Use use, size_t size);

  [[nodiscard]] char* data() const { return data_; }
  /// The buffer, up to kLogLimit of it.
  [[nodiscard]] std::string_view inside() const;
  /// Bytes `from` to `to` counted from the buffer's start, canaries included.
  [[nodiscard]] std::string_view window(ptrdiff_t from, ptrdiff_t to) const;
  [[nodiscard]] size_t changed_outside() const;

 private:
  std::string_view before_;
  std::string_view after_;
  char* data_;
  size_t size_;
};

/// How many of these bytes no longer hold the fill.
size_t count_changed(std::string_view bytes);

}  // namespace infolog
