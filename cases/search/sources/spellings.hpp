// Spellings that are too many to write out in the table of constructs.
#pragma once

#include <string>
#include <vector>

namespace infolog::search {

/// #if, two #elif and #else, with each choice of true and false conditions.
std::vector<std::string> every_chain();
/// For each binary operator of #if, its precedence against every other.
std::vector<std::string> every_precedence();
/// Both kinds of comment, with up to two stars and slashes at each end of the text.
std::vector<std::string> every_comment();

}  // namespace infolog::search
