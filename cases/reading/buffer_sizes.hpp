// Rows that read one log into a buffer of one size.
#pragma once

#include "cases/catalog.hpp"
#include "cases/checks/reading.hpp"

namespace infolog {

/// A buffer size. With `beyond_log`, `bytes` is added to the log's length without its terminator.
struct Size {
  int bytes;
  bool beyond_log = false;

  [[nodiscard]] Int given(const Text& log) const { return beyond_log ? log.size() + bytes : bytes; }
};

inline constexpr Size kOneShort{0, true};
inline constexpr Size kExact{1, true};

struct SizeRow {
  Description description;
  Size size;
  Logged (*subject)(Probe&, const Getter&) = object_with_log;
};

inline void copies_what_fits(Probe& probe, const Getter& getter, const SizeRow& row) {
  const auto [object, log] = row.subject(probe, getter);
  checked_read(probe, object, log, row.size.given(log));
}

}  // namespace infolog
