// A value that came from the driver remembers how it was computed. A script can then say "that
// length minus one" instead of 41, and stays valid when a driver's wording changes.
#pragma once

#include <concepts>
#include <optional>

#include "harness/script/script.hpp"

namespace infolog {

// NOLINTBEGIN(*-explicit-constructor): a literal is a value.
struct Int {
  int64_t value = 0;
  std::optional<Expr> origin;  ///< None for a literal.

  Int() = default;
  Int(std::integral auto literal) : value(static_cast<int64_t>(literal)) {}
  Int(int64_t number, Expr expr) : value(number), origin(std::move(expr)) {}
  [[nodiscard]] Expr expr() const { return origin ? *origin : Expr{Op::number, value}; }
};

struct Text {
  std::string bytes;
  std::optional<Expr> origin;

  Text() = default;
  Text(const char* literal) : bytes(literal) {}
  Text(std::string literal) : bytes(std::move(literal)) {}
  Text(std::string text, Expr expr) : bytes(std::move(text)), origin(std::move(expr)) {}
  [[nodiscard]] Expr expr() const { return origin ? *origin : Expr{Op::text, 0, bytes}; }
  [[nodiscard]] bool empty() const { return bytes.empty(); }
  [[nodiscard]] Int size() const;
  [[nodiscard]] Text first(const Int& count) const;
};

struct Pointer {
  const void* address = nullptr;
  Expr origin{Op::null};

  Pointer(std::nullptr_t = nullptr) {}
  Pointer(const Text& text) : address(text.bytes.c_str()), origin(text.expr()) {}
  Pointer(const void* to, Expr expr) : address(to), origin(std::move(expr)) {}

  /// A debug callback that does nothing.
  static Pointer debug_callback();
};
// NOLINTEND(*-explicit-constructor)

/// Passes a GL constant with its name, for values such as GL_POINTS (0) that many constants share.
#define NAMED(name) ::infolog::Int(name, {::infolog::Op::constant, name, #name})

/// An id that no other record or buffer in this process has.
int64_t new_id();

Int operator+(const Int& left, const Int& right);
Int operator-(const Int& left, const Int& right);
Text operator+(const Text& left, const Text& right);
Text repeat(const Text& unit, const Int& count);
Int occurrences(const Text& text, const Text& part);
/// A buffer size: the length that the driver claimed, plus `spare` bytes.
Int room_for(const Int& claimed, int64_t spare);
/// What INFO_LOG_LENGTH has to be for this log.
Int length_query_for(const Text& log);
/// The size without leading white space.
Int visible_size(const Text& text);
/// The value of a GLfloat that was captured as an integer's bits.
Int from_float(const Int& bits);
/// The number that starts at `offset` in `text`.
Int number_at(const Text& text, size_t offset);

/// Source strings as glShaderSource takes them.
class Strings {
 public:
  explicit Strings(const std::vector<Text>& texts);
  [[nodiscard]] Int count() const { return addresses_.size(); }
  [[nodiscard]] Pointer pointer() const { return {addresses_.data(), expr_}; }

 private:
  std::vector<const char*> addresses_;
  Expr expr_{Op::strings};
};

/// An array for a call to read.
class Integers {
 public:
  /// `type` is GLuint or GLint.
  explicit Integers(const std::vector<Int>& values, std::string type = "GLuint");
  [[nodiscard]] Pointer pointer() const { return {values_.data(), expr_}; }

 private:
  std::vector<int32_t> values_;
  Expr expr_;
};

/// The error flags that were raised.
struct Errors {
  unsigned mask = 0;  ///< One bit a code, and none if there was no error.
  Int first;
  Int second;

  [[nodiscard]] bool any() const { return mask != 0; }
};

}  // namespace infolog
