#pragma once

#include <string_view>

namespace infolog {

enum class Strength {
  must,     ///< A specification states it.
  derived,  ///< MUST: no one sentence states it, but it follows from normative text.
  should,   ///< Only a reference page or soft wording says it, or the texts conflict.
  open,     ///< Left to the implementation: the answer is recorded, never judged.
};

constexpr bool is_mandatory(Strength strength) {
  return strength == Strength::must || strength == Strength::derived;
}

/// `String` is a view in the built-in catalogue, and owns its text in a results file.
template <class String>
struct BasicRule {
  String id;
  Strength strength{};
  String summary;
  String scope;
  String clauses;
};

using Rule = BasicRule<std::string_view>;

}  // namespace infolog
