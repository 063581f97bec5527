#include "cases/search/sources/spellings.hpp"

#include <array>
#include <optional>

#include "harness/base/format.hpp"

namespace infolog::search {
namespace {

struct Operator {
  std::string_view symbol;
  int precedence;  ///< The higher binds more tightly.
  int (*apply)(int, int);
};

// clang-format off
#define BINARY(symbol, precedence) \
  {#symbol, precedence, [](int left, int right) { return static_cast<int>(left symbol right); }}
// NOLINTBEGIN(*-implicit-bool-conversion, *-macro-parentheses)
constexpr Operator kOperators[] = {
    BINARY(*, 10), BINARY(/, 10), BINARY(+, 9), BINARY(-, 9), BINARY(<<, 8), BINARY(<, 7),
    BINARY(==, 6), BINARY(&, 5), BINARY(^, 4), BINARY(|, 3), BINARY(&&, 2), BINARY(||, 1)};
// NOLINTEND(*-implicit-bool-conversion, *-macro-parentheses)
#undef BINARY
// clang-format on

/// None where C++ leaves the result undefined.
std::optional<int> applied(const Operator& it, std::optional<int> left, std::optional<int> right) {
  constexpr int kWidestShift = 16;
  if (!left || !right || (it.symbol == "/" && *right == 0)) return std::nullopt;
  if (it.symbol == "<<" && (*left < 0 || *right < 0 || *right > kWidestShift)) return std::nullopt;
  return it.apply(*left, *right);
}

/// A condition that holds only if the two operators are grouped wrongly. Empty if grouping makes no
/// difference.
std::string misgrouping(const Operator& first, const Operator& second) {
  for (int choice = 0; choice < 4 * 4 * 4; ++choice) {
    const int a = 3 - choice / 16;
    const int b = 3 - choice / 4 % 4;
    const int c = 3 - choice % 4;
    const std::optional<int> leftwards = applied(second, applied(first, a, b), c);
    const std::optional<int> rightwards = applied(first, a, applied(second, b, c));
    if (!leftwards || !rightwards || leftwards == rightwards) continue;
    return format("({} {} {} {} {}) != {}", a, first.symbol, b, second.symbol, c,
                  first.precedence >= second.precedence ? *leftwards : *rightwards);
  }
  return "";
}

}  // namespace

std::vector<std::string> every_chain() {
  std::vector<std::string> chains;
  for (unsigned truths = 0; truths < 8; ++truths) {
    std::string& chain = chains.emplace_back();
    bool is_decided = false;
    for (unsigned branch = 0; branch < 4; ++branch) {
      const bool holds = branch == 3 || (truths >> branch & 1U) != 0;
      chain += branch == 3 ? "#else\n" : format("#{} {:d}\n", branch == 0 ? "if" : "elif", holds);
      chain += holds && !is_decided ? "#define {w}\n" : "#error\n";
      is_decided |= holds;
    }
    chain += "#endif\n#ifndef {w}\n#error\n#endif\n";
  }
  return chains;
}

std::vector<std::string> every_precedence() {
  std::vector<std::string> spellings;
  for (const Operator& first : kOperators) {
    std::string& lines = spellings.emplace_back();
    for (const Operator& second : kOperators) {
      if (const std::string condition = misgrouping(first, second); !condition.empty())
        lines += format("#{} {}\n#error\n", lines.empty() ? "if" : "elif", condition);
    }
    lines += "#endif\n";
  }
  return spellings;
}

std::vector<std::string> every_comment() {
  constexpr std::array kMarks = {"", "*", "/", "**", "/*", "//"};
  std::vector<std::string> spellings;
  for (const char* first : kMarks) {
    std::string& lines = spellings.emplace_back(format("//{} no code\n", first));
    for (const char* last : kMarks) lines += format("/*{} no code {}*/\n", first, last);
  }
  return spellings;
}

}  // namespace infolog::search
