// The types and names that a GL engineer would give to a call's variables.
#pragma once

#include "harness/script/script.hpp"

namespace infolog {

struct Declaration {
  std::string type;
  std::string stem;
};

Declaration result_of(const Record& call);
/// For the integer that the call writes.
Declaration integer_of(const Record& call);

}  // namespace infolog
