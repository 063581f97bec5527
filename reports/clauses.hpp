// The clauses that a rule cites, and where to read them.
#pragma once

#include "harness/results/results.hpp"

namespace infolog {

struct Clause {
  std::string text;     ///< "GL 4.6 §7.14"
  std::string address;  ///< Of the document in Khronos's registry; empty if it is not known.
};

/// Those for the API of a profile, or all if the rule has none such or `profile` is empty.
std::vector<Clause> clauses_of(const RuleInfo& rule, std::string_view profile = "");
/// The same as one text.
std::string clauses_for(const RuleInfo& rule, std::string_view profile);

}  // namespace infolog
