#include "harness/probe/claims.hpp"

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

std::string in_words(const Int& number) {
  return number.value == kUnwritten.value ? "nothing written" : std::to_string(number.value);
}

Wording compare(const Int& observed, const char* sign, const Int& expected, const char* relation) {
  return {relation + in_words(expected), in_words(observed),
          format(R"({0} {1} {2}, in_words("{3}", {2}), in_words("", {0}))", observed.spelled(),
                 sign, expected.spelled(), relation)};
}

Wording compare(const Text& observed, const char* test, const Text& expected,
                const char* relation) {
  return {relation + quote(expected.bytes), quote(observed.bytes),
          format(R"({1}({0}, {2}), say("{3}%s", quote({2})), quote({0}))", observed.spelled(), test,
                 expected.spelled(), relation)};
}

Wording compare(const Errors& errors, const std::string& condition, unsigned expected) {
  const std::string names = error_names(expected, " or ");
  return {names, error_names(errors.mask),
          format("{}, {}, error_names({})", condition, c_literal(names), errors.code)};
}

}  // namespace

std::string quote(std::string_view bytes) { return c_literal(abridge(bytes, 400)); }

Claim is(const Int& observed, const Int& expected) {
  return {observed.value == expected.value, [&] { return compare(observed, "==", expected, ""); }};
}

Claim is_not(const Int& observed, const Int& other) {
  return {observed.value != other.value, [&] { return compare(observed, "!=", other, "not "); }};
}

Claim at_most(const Int& observed, const Int& limit) {
  return {observed.value <= limit.value,
          [&] { return compare(observed, "<=", limit, "at most "); }};
}

Claim at_least(const Int& observed, const Int& limit) {
  return {observed.value >= limit.value,
          [&] { return compare(observed, ">=", limit, "at least "); }};
}

Claim reads(const Text& observed, const Text& expected) {
  return {observed.bytes == expected.bytes,
          [&] { return compare(observed, "!strcmp", expected, ""); }};
}

Claim differs(const Text& observed, const Text& other) {
  return {observed.bytes != other.bytes,
          [&] { return compare(observed, "!!strcmp", other, "something other than "); }};
}

Claim mentions(const Text& observed, const Text& part) {
  return {contains(observed.bytes, part.bytes),
          [&] { return compare(observed, "!!strstr", part, "text with "); }};
}

Claim omits(const Text& observed, const Text& part) {
  return {!contains(observed.bytes, part.bytes),
          [&] { return compare(observed, "!strstr", part, "text without "); }};
}

Claim none(const Errors& errors) {
  return {!errors.any(), [&] { return compare(errors, '!' + errors.code, 0); }};
}

Claim raised(const Errors& errors, Codes codes) {
  return {errors.any() && (errors.mask & ~codes.mask) == 0, [&errors, codes] {
            return compare(errors, format("{0} && !({0} & ~{1})", errors.code, codes.mask),
                           codes.mask);
          }};
}

Claim includes(const Errors& errors, Codes codes) {
  return {(errors.mask & codes.mask) != 0, [&errors, codes] {
            return compare(errors, format("({} & {}) != 0", errors.code, codes.mask), codes.mask);
          }};
}

}  // namespace infolog
