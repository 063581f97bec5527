// Finds the messages in a compiler's log. No specification fixes a format, so a line in none of
// the known shapes is simply not a diagnostic.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace infolog {

struct Diagnostic {
  std::optional<int> string;  ///< The index of the source string.
  std::string path;           ///< Given instead of `string` inside an #include.
  std::optional<int> line;
  std::optional<int> column;
  bool warning = false;
  std::string text;
  /// Where the digits of `string` and `line` start in the log.
  size_t string_offset = 0;
  size_t line_offset = 0;
};

std::vector<Diagnostic> parse_diagnostics(std::string_view log);

}  // namespace infolog
