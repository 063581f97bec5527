// A script's records in C.
#pragma once

#include <map>
#include <set>

#include "harness/script/script.hpp"

namespace infolog {

/// All of a program but its head and the code that opens a context.
struct CProgram {
  std::set<std::string> gl_functions;
  std::string helpers;
  std::string globals;
  std::string threads;  ///< A function for each.
  std::string main;     ///< Its statements.
  /// A shader cache that knows its sources may change the outcome.
  bool needs_empty_cache = false;
};

/// With one context the statements take it to be current. With more they call `use_context(NULL)`
/// or `use_context(X_context)`, and `destroy_context(X_context)`. `new_context` has the call that
/// makes each.
CProgram c_program(Script script, std::string_view get_proc_address,
                   const std::map<ContextKind, std::string>& new_context = {});

/// The calls as a report shows them: the first and the last of a long script.
std::string c_listing(const Script& script);

}  // namespace infolog
