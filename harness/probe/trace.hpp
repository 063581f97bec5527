#pragma once

#include <set>
#include <string>

#include "harness/gl/functions.hpp"
#include "harness/probe/values.hpp"
#include "harness/protocol/journal.hpp"

namespace infolog {

/// How a GL type is written in C.
template <class T>
std::string c_type() {
  if constexpr (std::is_pointer_v<T>) {
    return std::is_const_v<std::remove_pointer_t<T>> ? "const void *" : "void *";
  } else if constexpr (std::is_void_v<T>) {
    return "void";
  } else {
    return sizeof(T) == 1 ? "GLboolean" : std::is_signed_v<T> ? "GLint" : "GLuint";
  }
}

template <class Parameter>
using Argument = std::conditional_t<std::is_pointer_v<Parameter>, Pointer, Int>;

template <class Parameter>
Parameter raw(const Argument<Parameter>& argument) {
  if constexpr (std::is_pointer_v<Parameter>) {
    return static_cast<Parameter>(const_cast<void*>(argument.address));
  } else {
    return static_cast<Parameter>(argument.value);
  }
}

/// Writes what a case does as C statements: the evidence in a report, and a reproducer's body.
class Trace {
 public:
  /// `as_program` adds the declarations that the statements need, as lines that start with
  /// `static` or `#define`.
  Trace(Journal& journal, bool as_program) : journal_(journal), as_program_(as_program) {}

  [[nodiscard]] bool as_program() const { return as_program_; }
  [[nodiscard]] Journal& journal() const { return journal_; }

  void statement(std::string_view code) { journal_.add_line(code); }
  /// A new variable, such as `shader3`.
  std::string variable(std::string_view type, std::string_view stem, std::string_view suffix = "");

  template <class Result, class... Parameters>
  std::string expression(const gl::Function<Result(Parameters...)>& /*type*/,
                         const std::string& name, const Argument<Parameters>&... arguments) {
    if (as_program_) declare(name, c_type<Result>(), {c_type<Parameters>()...});
    std::string code = name + '(';
    (append(code, arguments, std::is_same_v<Parameters, GLenum>), ...);
    return code += ')';
  }

 private:
  static void append(std::string& code, const Int& argument, bool may_be_enum);
  static void append(std::string& code, const Pointer& argument, bool may_be_enum);
  void declare(const std::string& name, const std::string& result,
               const std::vector<std::string>& parameters);

  Journal& journal_;
  bool as_program_;
  int variables_ = 0;
  std::set<std::string> declared_;
};

}  // namespace infolog
