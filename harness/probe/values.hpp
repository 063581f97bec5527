// A value that came from the driver remembers the C expression it stands for. The trace can then
// say `log1.number - 1` where the run used 41, and stays true when a driver's wording changes.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace infolog {

// NOLINTBEGIN(*-explicit-constructor): a literal is a value.
struct Int {
  int64_t value = 0;
  std::string code;  ///< Empty for a literal.

  Int() = default;
  Int(std::integral auto literal) : value(static_cast<int64_t>(literal)) {}
  Int(int64_t number, std::string expression) : value(number), code(std::move(expression)) {}
  [[nodiscard]] std::string spelled() const;
};

struct Text {
  std::string bytes;
  std::string code;  ///< Empty for a literal.

  Text() = default;
  Text(const char* literal) : bytes(literal) {}
  Text(std::string literal) : bytes(std::move(literal)) {}
  Text(std::string text, std::string expression)
      : bytes(std::move(text)), code(std::move(expression)) {}
  [[nodiscard]] std::string spelled() const;
  [[nodiscard]] bool empty() const { return bytes.empty(); }
  [[nodiscard]] Int size() const;
  [[nodiscard]] Text first(const Int& count) const;
};

struct Pointer {
  const void* address = nullptr;
  std::string code = "NULL";

  Pointer(std::nullptr_t = nullptr) {}
  Pointer(const Text& text) : address(text.bytes.c_str()), code(text.spelled()) {}
  Pointer(const void* to, std::string expression) : address(to), code(std::move(expression)) {}
};
// NOLINTEND(*-explicit-constructor)

/// What an integer output holds if the driver left it alone.
inline const Int kUnwritten(static_cast<int32_t>(0xA5A5A5A5), "UNWRITTEN");

Int operator+(const Int& left, const Int& right);
Int operator-(const Int& left, const Int& right);
Text operator+(const Text& left, const Text& right);
Text repeat(const Text& unit, const Int& count);
Int occurrences(const Text& text, const Text& part);
/// The value of a GLfloat that was captured as an integer's bits.
Int from_float(const Int& bits);
/// `value`, which is the number that starts at `offset` in `text`.
Int number_at(const Text& text, size_t offset, int value);

/// Source strings as glShaderSource takes them.
class Strings {
 public:
  explicit Strings(const std::vector<Text>& texts);
  [[nodiscard]] Int count() const { return addresses_.size(); }
  [[nodiscard]] Pointer pointer() const { return {addresses_.data(), code_}; }

 private:
  std::vector<const char*> addresses_;
  std::string code_;
};

/// The error flags that were raised, one bit a code.
struct Errors {
  unsigned mask = 0;
  std::string code;

  [[nodiscard]] bool any() const { return mask != 0; }
};

unsigned error_bit(unsigned code);
/// "GL_INVALID_VALUE or GL_INVALID_OPERATION", or "no error".
std::string error_names(unsigned mask, std::string_view joint = " and ");

}  // namespace infolog
