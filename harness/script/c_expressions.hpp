// A script's expressions in C.
#pragma once

#include <map>
#include <set>

#include "harness/script/script.hpp"

namespace infolog {

struct CVariable {
  std::string name;
  std::string size;  ///< Of a text buffer, as an expression.
  bool is_float = false;
  bool is_pointer = false;  ///< An integer that has guard bytes around it.
};

class CExpressions {
 public:
  /// By the id of a result, a drain or a buffer.
  std::map<int64_t, CVariable> variables;
  std::string get_proc_address;  ///< The window system's function.

  std::string print(const Expr& expr);
  /// The condition under which a check is broken.
  std::string breach_of(const Record& check);
  /// The arguments of a printf that shows `expr` after `lead`, which is plain text.
  std::string printf_arguments(std::string_view lead, const Expr& expr, Relation relation);

  /// Notes that the program calls this helper, and returns its name.
  std::string helper(const std::string& name);
  /// The definitions of the helpers that were used.
  [[nodiscard]] std::string helper_definitions() const;

 private:
  std::string literal(std::string_view text);
  std::string reference(const Expr& expr);
  std::string call(const std::string& function, const std::vector<Expr>& arguments);
  std::string list(const std::vector<Expr>& exprs);

  std::set<std::string> helpers_;
};

/// Breaks a statement into lines of at most 100 columns, each of which starts with `indent` spaces.
std::string wrap_statement(std::string_view statement, size_t indent);

}  // namespace infolog
