// The clauses that a rule cites, and where to read them.
#pragma once

#include "harness/results/results.hpp"

namespace infolog {

struct Clause {
  std::string text;     ///< "GL 4.6 §7.14"
  std::string address;  ///< Of the document in Khronos's registry; empty if it is not known.
};

/// The rule's clauses for the profile's API, or all if none applies or `profile` is empty.
std::vector<Clause> clauses_of(const RuleInfo& rule, std::string_view profile = "");
/// The same clauses, joined with semicolons.
std::string clauses_for(const RuleInfo& rule, std::string_view profile);

/// The same clauses as links in Markdown.
std::string clause_links(const RuleInfo& rule, std::string_view profile = "");

}  // namespace infolog
