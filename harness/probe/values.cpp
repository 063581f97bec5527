#include "harness/probe/values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "harness/gl/functions.hpp"

namespace infolog {
namespace {

constexpr unsigned kKnownErrors = 8;  // GL_INVALID_ENUM to GL_CONTEXT_LOST

Int combine(int64_t value, const Int& left, std::string_view sign, const Int& right) {
  if (left.code.empty() && right.code.empty()) return value;
  if (right.code.empty() && right.value == 0) return left;
  const bool compound = right.code.find(' ') != std::string::npos;
  return {value,
          left.spelled().append(sign) + (compound ? '(' + right.code + ')' : right.spelled())};
}

}  // namespace

std::string Int::spelled() const { return code.empty() ? std::to_string(value) : code; }
std::string Text::spelled() const { return code.empty() ? c_literal(bytes) : code; }

Int Text::size() const {
  if (code.empty()) return bytes.size();
  return {static_cast<int64_t>(bytes.size()), "size_of(" + code + ')'};
}

Text Text::first(const Int& count) const {
  return {bytes.substr(0, std::max<int64_t>(count.value, 0)),
          "first(" + spelled() + ", " + count.spelled() + ')'};
}

Int operator+(const Int& left, const Int& right) {
  return combine(left.value + right.value, left, " + ", right);
}

Int operator-(const Int& left, const Int& right) {
  return combine(left.value - right.value, left, " - ", right);
}

Text operator+(const Text& left, const Text& right) {
  if (left.code.empty() && right.code.empty()) return left.bytes + right.bytes;
  return {left.bytes + right.bytes,
          format("say(\"%s%s\", {}, {})", left.spelled(), right.spelled())};
}

Text repeat(const Text& unit, const Int& count) {
  std::string bytes;
  bytes.reserve(unit.bytes.size() * std::max<int64_t>(count.value, 0));
  for (int64_t i = 0; i < count.value; ++i) bytes += unit.bytes;
  return {std::move(bytes), format("repeat({}, {})", unit.spelled(), count.spelled())};
}

Int occurrences(const Text& text, const Text& part) {
  int64_t count = 0;
  for (size_t at = 0; (at = text.bytes.find(part.bytes, at)) != std::string::npos; ++count) {
    at += std::max<size_t>(part.bytes.size(), 1);
  }
  return {count, format("occurrences({}, {})", text.spelled(), part.spelled())};
}

Int from_float(const Int& bits) {
  const auto number = std::bit_cast<float>(static_cast<int32_t>(bits.value));
  const bool is_count = number >= 0 && number < 1e9F && number == std::floor(number);
  return {is_count ? static_cast<int64_t>(number) : -1, "from_float(" + bits.spelled() + ')'};
}

Int number_at(const Text& text, size_t offset, int value) {
  int earlier = 0;
  for (size_t i = 0; i < offset; ++i)
    earlier += is_digit(text.bytes[i]) && !is_digit(text.bytes[i + 1]) ? 1 : 0;
  return {value, format("nth_number({}, {})", text.spelled(), earlier)};
}

Strings::Strings(const std::vector<Text>& texts) : code_("(const GLchar *[]){") {
  for (const Text& text : texts) {
    code_ += (addresses_.empty() ? "" : ", ") + text.spelled();
    addresses_.push_back(text.bytes.c_str());
  }
  code_ += '}';
}

unsigned error_bit(unsigned code) { return 1U << std::min(code - GL_INVALID_ENUM, kKnownErrors); }

std::string error_names(unsigned mask, std::string_view joint) {
  std::vector<std::string_view> names;
  for (unsigned i = 0; i <= kKnownErrors; ++i) {
    if ((mask >> i & 1U) == 0) continue;
    names.push_back(i < kKnownErrors ? gl::enum_name(GL_INVALID_ENUM + i) : "an unknown code");
  }
  return names.empty() ? "no error" : join(names, joint);
}

}  // namespace infolog
