// What a case can expect. A claim refers to its operands, so it goes straight to Probe::expect.
#pragma once

#include <functional>

#include "harness/probe/values.hpp"

namespace infolog {

struct Wording {
  std::string expected;
  std::string observed;
  /// The last three arguments of the reproducer's `expect`: holds, expected, observed.
  std::string code;
};

struct Claim {
  bool holds;
  std::function<Wording()> wording;  ///< Most claims hold, and are never put into words.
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
/// One of `codes` was raised, whatever else was.
Claim includes(const Errors& errors, Codes codes);

/// A text as a finding shows it: in quotes, on one line, and cut if it is long.
std::string quote(std::string_view bytes);

}  // namespace infolog
