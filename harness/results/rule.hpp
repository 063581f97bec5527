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

struct Rule {
  std::string_view id;
  Strength strength{};
  std::string_view summary;
  std::string_view scope;
  std::string_view clauses;
};

}  // namespace infolog
