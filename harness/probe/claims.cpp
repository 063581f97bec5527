#include "harness/probe/claims.hpp"

namespace infolog {
namespace {

Operand operand(const Int& number) { return {{number.value}, number.expr()}; }
Operand operand(const Text& text) { return {{.text = text.bytes}, text.expr()}; }

Claim claim(Relation relation, const Int& observed, const Int& expected) {
  return {relation, holds(relation, observed.value, expected.value),
          [&] { return std::pair(operand(observed), operand(expected)); }};
}

Claim claim(Relation relation, const Text& observed, const Text& expected) {
  return {relation, holds(relation, observed.bytes, expected.bytes),
          [&] { return std::pair(operand(observed), operand(expected)); }};
}

Operand codes_in(unsigned mask) { return {{mask}, {Op::codes, mask}}; }

Claim is_one_of(const Int& error, unsigned mask) {
  return {Relation::one_of, holds(Relation::one_of, error.value, mask),
          [&error, mask] { return std::pair(operand(error), codes_in(mask)); }};
}

}  // namespace

Claim is(const Int& observed, const Int& expected) {
  return claim(Relation::equal, observed, expected);
}

Claim is_not(const Int& observed, const Int& other) {
  return claim(Relation::not_equal, observed, other);
}

Claim at_most(const Int& observed, const Int& limit) {
  return claim(Relation::at_most, observed, limit);
}

Claim at_least(const Int& observed, const Int& limit) {
  return claim(Relation::at_least, observed, limit);
}

Claim reads(const Text& observed, const Text& expected) {
  return claim(Relation::same_text, observed, expected);
}

Claim differs(const Text& observed, const Text& other) {
  return claim(Relation::other_text, observed, other);
}

Claim mentions(const Text& observed, const Text& part) {
  return claim(Relation::contains, observed, part);
}

Claim omits(const Text& observed, const Text& part) {
  return claim(Relation::omits, observed, part);
}

Claim none(const Errors& errors) { return is_one_of(errors.first, error_bit(0)); }

Claim raised(const Errors& errors, Codes codes) {
  const Claim first = is_one_of(errors.first, codes.mask);
  return first.holds && errors.second.value != 0
             ? is_one_of(errors.second, codes.mask | error_bit(0))
             : first;
}

Claim includes(const Errors& errors, unsigned code) {
  const int64_t observed = errors.second.value == code ? code : errors.first.value;
  return {
      Relation::one_of, observed == code, [&errors, code, observed] {
        const Expr either{
            Op::either, 0, "", {errors.first.expr(), errors.second.expr(), {Op::constant, code}}};
        return std::pair(Operand{{observed}, either}, codes_in(error_bit(code)));
      }};
}

}  // namespace infolog
