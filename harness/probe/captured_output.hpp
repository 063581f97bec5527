#pragma once

#include "harness/probe/guarded_buffer.hpp"
#include "harness/probe/values.hpp"
#include "harness/results/results.hpp"

namespace infolog {

/// The two places that a query writes to: one integer, and a text of `size` bytes.
class Outputs {
 public:
  explicit Outputs(Int size);

  [[nodiscard]] const Int& size() const { return size_; }
  [[nodiscard]] Pointer number() const { return {number_.data(), "number"}; }
  /// The same place, with a value in it instead of the fill.
  [[nodiscard]] Pointer number_holding(int32_t value) const;
  [[nodiscard]] Pointer text() const { return {text_.data(), "text"}; }

  /// The text buffer around the first byte that differs from a lawful copy of `log`. With no
  /// log, nothing should have been written.
  [[nodiscard]] Dump dump(const std::string* log) const;

 private:
  friend class Captured;
  Int size_;
  GuardedBuffer number_;
  GuardedBuffer text_;
};

/// What a call left in its Outputs. No number from the driver is used to find any of it.
class Captured {
 public:
  Captured(const Outputs& outputs, std::string name);

  /// The bytes before the first NUL, or the whole buffer if there is none.
  Text text;

  [[nodiscard]] Int number() const { return field(number_, "number"); }
  /// 1 if there is a NUL inside the buffer.
  [[nodiscard]] Int terminated() const { return field(terminated_ ? 1 : 0, "terminated"); }
  /// Counts of changed bytes: outside both outputs, inside the text buffer, and after its NUL.
  [[nodiscard]] Int strays() const { return field(strays_, "strays"); }
  [[nodiscard]] Int written() const { return field(written_, "written"); }
  [[nodiscard]] Int tail() const { return written() - text.size() - terminated(); }
  /// The number points at a NUL, but at one after the first.
  [[nodiscard]] bool has_embedded_nul() const { return embedded_nul_; }

 private:
  [[nodiscard]] Int field(int64_t value, std::string_view member) const;

  std::string name_;
  int32_t number_ = 0;
  bool terminated_ = false;
  bool embedded_nul_ = false;
  int64_t strays_ = 0;
  int64_t written_ = 0;
};

}  // namespace infolog
