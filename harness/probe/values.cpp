#include "harness/probe/values.hpp"

#include <atomic>

#include "harness/base/text.hpp"
#include "harness/gl/functions.hpp"

namespace infolog {
namespace {

Int of_numbers(Op op, const Int& left, const Int& right) {
  const int64_t value = number_from(op, left.value, right.value);
  if (!left.origin && !right.origin) return value;
  if (!right.origin && right.value == 0) return left;
  return {value, {op, 0, "", {left.expr(), right.expr()}}};
}

Int of_text(Op op, const Text& text) {
  const int64_t value = number_from(op, text.bytes);
  return text.origin ? Int(value, {op, 0, "", {*text.origin}}) : value;
}

}  // namespace

int64_t new_id() {
  static std::atomic<int64_t> last{0};
  return ++last;
}

Pointer Pointer::debug_callback() {
  const GLDEBUGPROC ignore = [](GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar*,
                                const void*) {};
  return {reinterpret_cast<const void*>(ignore), {Op::debug_callback}};
}

Int Text::size() const { return of_text(Op::size_of, *this); }

Text Text::first(const Int& count) const {
  return {text_from(Op::prefix, bytes, count.value), {Op::prefix, 0, "", {expr(), count.expr()}}};
}

Int operator+(const Int& left, const Int& right) { return of_numbers(Op::sum, left, right); }
Int operator-(const Int& left, const Int& right) { return of_numbers(Op::difference, left, right); }

Text operator+(const Text& left, const Text& right) {
  if (!left.origin && !right.origin) return left.bytes + right.bytes;
  Expr all{Op::concatenation};
  for (const Text* side : {&left, &right}) {
    const Expr expr = side->expr();
    for (const Expr& part : expr.op == Op::concatenation ? expr.arguments : std::vector{expr}) {
      const bool joins =
          part.op == Op::text && !all.arguments.empty() && all.arguments.back().op == Op::text;
      joins ? void(all.arguments.back().text += part.text) : all.arguments.push_back(part);
    }
  }
  return {left.bytes + right.bytes, std::move(all)};
}

Text repeat(const Text& unit, const Int& count) {
  if (!count.origin && count.value <= 1) return count.value == 1 ? unit : "";
  return {text_from(Op::repetition, unit.bytes, count.value),
          {Op::repetition, 0, "", {unit.expr(), count.expr()}}};
}

Int occurrences(const Text& text, const Text& part) {
  return {number_from(Op::occurrences, text.bytes, {.text = part.bytes}),
          {Op::occurrences, 0, "", {text.expr(), part.expr()}}};
}

Int room_for(const Int& claimed, int64_t spare) {
  const int64_t size = claimed.value + spare;
  if (!claimed.origin) return {size, {Op::room, size}};
  return {size, {Op::room, size, "", {*claimed.origin, {Op::number, spare}}}};
}

Int length_query_for(const Text& log) { return of_text(Op::length_query_for, log); }
Int visible_size(const Text& text) { return of_text(Op::visible_size_of, text); }

Int from_float(const Int& bits) {
  return {number_from(Op::as_float, bits.value), {Op::as_float, 0, "", {bits.expr()}}};
}

Int number_at(const Text& text, size_t offset) {
  int64_t earlier = 0;
  for (size_t i = 0; i < offset; ++i)
    earlier += is_digit(text.bytes[i]) && !is_digit(text.bytes[i + 1]) ? 1 : 0;
  return {number_from(Op::nth_number, text.bytes, {earlier}),
          {Op::nth_number, 0, "", {text.expr(), {Op::number, earlier}}}};
}

Strings::Strings(const std::vector<Text>& texts) {
  for (const Text& text : texts) {
    addresses_.push_back(text.bytes.c_str());
    expr_.arguments.push_back(text.expr());
  }
}

Integers::Integers(const std::vector<Int>& values, std::string type)
    : expr_{Op::integers, 0, std::move(type)} {
  for (const Int& value : values) {
    values_.push_back(static_cast<int32_t>(value.value));
    expr_.arguments.push_back(value.expr());
  }
}

}  // namespace infolog
