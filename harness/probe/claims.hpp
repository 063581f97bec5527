// The conditions that a case can check. A claim holds references to its operands, so pass it
// straight to Probe::expect and do not store it.
#pragma once

#include <functional>

#include "harness/probe/values.hpp"

namespace infolog {

struct Operand {
  Value value;
  Expr expr;
};

struct Claim {
  Relation relation;
  bool holds;
  /// Returns the observed and the expected operand. This is lazy, because most claims hold and are
  /// never recorded.
  std::function<std::pair<Operand, Operand>()> operands;
};

Claim is(const Int& observed, const Int& expected);
Claim is_not(const Int& observed, const Int& other);
Claim at_most(const Int& observed, const Int& limit);
Claim at_least(const Int& observed, const Int& limit);

Claim reads(const Text& observed, const Text& expected);
Claim differs(const Text& observed, const Text& other);
Claim mentions(const Text& observed, const Text& part);
Claim omits(const Text& observed, const Text& part);

/// One or more GL error codes.
struct Codes {
  unsigned mask = 0;
  Codes(unsigned code) : mask(error_bit(code)) {}  // NOLINT(*-explicit-constructor)
  Codes(unsigned code, unsigned other) : mask(error_bit(code) | error_bit(other)) {}
};

Claim none(const Errors& errors);
/// One of `codes` was raised, and nothing else.
Claim raised(const Errors& errors, Codes codes);
/// This code was raised, whatever else was.
Claim includes(const Errors& errors, unsigned code);

}  // namespace infolog
