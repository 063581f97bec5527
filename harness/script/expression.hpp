// The arguments of a script's calls and checks. One may refer to an earlier result, so a script
// stays true when a driver's wording changes.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace infolog {

/// An operation with an id has it in `Expr::number`.
enum class Op {
  // Constants.
  number,
  constant,  ///< A GL enum. Its name is in `text`, or else the registry's.
  codes,     ///< A set of error codes: see error_bit.
  text,
  null,
  debug_callback,  ///< One that does nothing.

  // Memory that a call is given. The first call that names an id brings it into being.
  integer_buffer,  ///< Filled; or holding its argument, if it has one.
  text_buffer,     ///< Filled, and of the size that its argument gives.
  plain_buffer,    ///< kPlainBufferSize zeros, where only the text matters.
  memory,          ///< As many zeros as its argument gives.
  integers,        ///< An array of its arguments, of the C type in `text`.
  strings,

  // What the driver left, by the id of a record or a buffer.
  result,
  error,       ///< The first code that a drain got,
  next_error,  ///< and the second.
  integer_in,
  text_in,
  is_terminated,
  changed_in,  ///< Counts of bytes that no longer hold the fill.
  changed_before,
  changed_after,
  changed_beside_integer,

  // Functions of their arguments.
  has_entry_point,  ///< For the function in `text`.
  sum,
  difference,
  room,  ///< Fits the log: a claimed length plus spare bytes, or `number` if it has no arguments.
  size_of,
  length_query_for,  ///< What INFO_LOG_LENGTH is for this text.
  visible_size_of,   ///< Its size without leading white space.
  occurrences,
  nth_number,  ///< The nth number in a text, counting from 0.
  as_float,    ///< A count that was stored as a GLfloat, or -1 if it is none.
  either,      ///< The second error if it is the code in the third argument, and else the first.
  prefix,
  concatenation,
  repetition,
};

inline constexpr int kPlainBufferSize = 4096;

struct Expr {
  Op op = Op::number;
  int64_t number = 0;
  std::string text;
  std::vector<Expr> arguments;

  /// Whether it gives a call memory with an id.
  [[nodiscard]] bool is_buffer() const { return op >= Op::integer_buffer && op <= Op::memory; }
  /// Whether it looks at what an earlier record left.
  [[nodiscard]] bool is_reference() const {
    return op >= Op::result && op <= Op::changed_beside_integer;
  }
  bool operator==(const Expr&) const = default;
};

/// Calls `visit` for the expression and for every one inside it.
template <class Tree>
void for_each_part(Tree& expr, const auto& visit) {
  visit(expr);
  for (Tree& argument : expr.arguments) for_each_part(argument, visit);
}

/// A number or a text.
struct Value {
  int64_t number = 0;
  std::string text;
};

/// The functions from Op::sum on. Cases and the interpreter both compute them with these.
int64_t number_from(Op op, int64_t first, int64_t second = 0);
int64_t number_from(Op op, std::string_view text, const Value& other = {});
std::string text_from(Op op, std::string_view text, int64_t count);

/// One bit for each GL error code, one for no error, and one for any other value.
unsigned error_bit(unsigned code);
/// "GL_INVALID_VALUE or GL_INVALID_OPERATION", or "no error".
std::string error_names(unsigned mask, std::string_view joint = " and ");
std::vector<unsigned> error_codes(unsigned mask);

/// "GL_INVALID_VALUE", or nothing for a value that Khronos's registry has no one name for.
std::string_view enum_name(int64_t value);

}  // namespace infolog
