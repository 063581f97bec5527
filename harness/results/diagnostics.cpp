#include "harness/results/diagnostics.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "harness/base/text.hpp"

namespace infolog {
namespace {

// In a shape, S is the source string or a path, L the line, C the column, N any other number,
// W a severity word, X a code such as S0001, A any text up to the next character of the shape, and
// a space any run of spaces. The message follows.
constexpr std::string_view kShapes[] = {
    "S:L(C): W:",            // Mesa
    "S(L) : W X:",           // NVIDIA
    "S(L) : W:",             //
    "W: S:L:",               // ANGLE, SwiftShader, glslang, Intel, Apple, AMD, Adreno, PowerVR
    "W: S:? :",              //
    "S:L: X:",               // Mali
    "(L:N) : W :",           // Vivante
    "W:A(A, line L)",        // VideoCore IV
    "(N) : W X:",            // NVIDIA, with no location
    "W:",                    // link messages
    "X ",                    // Mali's link messages
    "A(N,A): W X:",          // Back ends, whose positions are in generated code: HLSL,
    "A:N:N: W:",             // Metal,
    "line N, column N: W:",  // and NVIDIA's assembler
};

class Matcher {
 public:
  Matcher(std::string_view log, std::string_view line) : log_(log), rest_(line) {}

  std::optional<Diagnostic> match(std::string_view shape) {
    for (size_t i = 0; i < shape.size(); ++i) {
      if (!(shape[i] == 'A' ? skip_to(shape[i + 1]) : take(shape[i]))) return std::nullopt;
    }
    // ANGLE has -1 for no place.
    if (found_.line.value_or(0) < 0) found_.line = found_.string = std::nullopt;
    found_.text = trim(rest_);
    return std::move(found_);
  }

 private:
  bool take(char symbol) {
    std::optional<int> unused;
    switch (symbol) {
      case 'S': found_.string_offset = offset(); return number(found_.string) || path();
      case 'L': found_.line_offset = offset(); return number(found_.line);
      case 'C': return number(found_.column);
      case 'N': return number(unused);
      case 'W': return severity();
      case 'X': return code();
      case ' ': return skip(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
      default: return rest_.starts_with(symbol) && skip(1);
    }
  }

  [[nodiscard]] size_t offset() const { return rest_.data() - log_.data(); }

  bool skip(size_t count) {
    rest_.remove_prefix(count);
    return true;
  }

  bool skip_to(char end) {
    return rest_.find(end) != std::string_view::npos && skip(rest_.find(end));
  }

  bool number(std::optional<int>& field) {
    int value = 0;
    const auto [end, problem] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (problem != std::errc{}) return false;
    field = value;
    return skip(end - rest_.data());
  }

  bool path() {
    const bool quoted = rest_.starts_with('"');
    if (!quoted && !rest_.starts_with('/')) return false;
    const size_t end = quoted ? rest_.find('"', 1) : rest_.find_first_of(":(");
    if (end == std::string_view::npos) return false;
    found_.path = quoted ? rest_.substr(1, end - 1) : rest_.substr(0, end);
    return skip(quoted ? end + 1 : end);
  }

  bool word(std::string_view expected) {
    return lower(rest_.substr(0, expected.size())) == expected && skip(expected.size());
  }

  bool severity() {
    if (!word("preprocessor ")) word("fatal ");
    found_.warning = word("warning");
    return found_.warning || word("error");
  }

  bool code() {
    return rest_.size() >= 5 && std::isupper(static_cast<unsigned char>(rest_[0])) != 0 &&
           std::ranges::all_of(rest_.substr(1, 4), is_digit) && skip(5);
  }

  std::string_view log_;
  std::string_view rest_;
  Diagnostic found_;
};

/// Several compilers close with a count that looks like one more error.
bool is_count_line(const Diagnostic& diagnostic) {
  return !diagnostic.line && contains(diagnostic.text, " compilation error");
}

}  // namespace

std::vector<Diagnostic> parse_diagnostics(std::string_view log) {
  std::vector<Diagnostic> diagnostics;
  const std::vector<std::string_view> lines = split_lines(log);
  for (size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    if (trim(line).empty()) continue;
    for (const std::string_view shape : kShapes) {
      std::optional<Diagnostic> found = Matcher(log, trim(line)).match(shape);
      if (!found) continue;
      // The token that a message quotes may be a line end.
      if (found->text == "'" && i + 1 < lines.size() && lines[i + 1].starts_with('\''))
        found->text += "\\n" + std::string(trim(lines[++i]));
      if (!is_count_line(*found)) diagnostics.push_back(std::move(*found));
      break;
    }
  }
  return diagnostics;
}

}  // namespace infolog
