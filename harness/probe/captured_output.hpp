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
  [[nodiscard]] Pointer number() const;
  /// Like `number`, but the integer holds `value` instead of the fill pattern.
  [[nodiscard]] Pointer number_holding(int32_t value) const;
  [[nodiscard]] Pointer text() const;
  /// Restores the fill pattern in both outputs, and returns those that were passed to a call.
  std::vector<Expr> refill();

  /// The text buffer around the first byte that differs from a lawful copy of `log`. With no
  /// log, nothing should have been written.
  [[nodiscard]] Dump dump(const std::string* log) const;

 private:
  friend class Captured;
  Int size_;
  GuardedBuffer number_;
  GuardedBuffer text_;
  int64_t number_id_ = new_id();
  int64_t text_id_ = new_id();
  mutable bool is_number_given_ = false;
  mutable bool is_text_given_ = false;
};

/// What a call wrote to its Outputs. No length that the driver returned is trusted to find it.
class Captured {
 public:
  explicit Captured(const Outputs& outputs);

  /// The bytes before the first NUL, or the whole buffer if there is none.
  Text text;

  [[nodiscard]] Int number() const { return of(number_id_, Op::integer_in, number_); }
  /// 1 if there is a NUL inside the buffer.
  [[nodiscard]] Int terminated() const {
    return of(text_id_, Op::is_terminated, terminated_ ? 1 : 0);
  }
  /// Counts of bytes that no longer hold the fill: in the text buffer, and around each output.
  [[nodiscard]] Int changed() const { return of(text_id_, Op::changed_in, changed_); }
  [[nodiscard]] Int changed_before_text() const {
    return of(text_id_, Op::changed_before, before_);
  }
  [[nodiscard]] Int changed_after_text() const { return of(text_id_, Op::changed_after, after_); }
  [[nodiscard]] Int changed_beside_number() const {
    return of(number_id_, Op::changed_beside_integer, beside_number_);
  }

  /// Whether anything after the terminator was changed.
  [[nodiscard]] bool has_written_tail() const { return has_written_tail_; }
  /// Whether the returned length is the index of a NUL other than the first.
  [[nodiscard]] bool has_embedded_nul() const { return embedded_nul_; }

 private:
  /// An output that no call was given has id 0. The script records its value as a constant.
  static Int of(int64_t id, Op op, int64_t value) {
    return id == 0 ? Int(value) : Int(value, {op, id});
  }

  int64_t number_id_;
  int64_t text_id_;
  int32_t number_ = 0;
  bool terminated_ = false;
  bool embedded_nul_ = false;
  bool has_written_tail_ = false;
  int64_t changed_ = 0;
  int64_t before_ = 0;
  int64_t after_ = 0;
  int64_t beside_number_ = 0;
};

}  // namespace infolog
