// A source as the preprocessor sees it: lines joined by backslashes and comments, and directives.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace infolog {

struct LogicalLine {
  int first = 0;                        ///< The number of its first line in the file.
  std::vector<std::string_view> lines;  ///< As they are written.
  std::string code;                     ///< Trimmed, with a space for each comment.

  /// "define" for a #define; empty if this is no directive.
  [[nodiscard]] std::string_view directive() const;
  /// What follows the directive's name.
  [[nodiscard]] std::string_view arguments() const;
};

/// Passes over a byte-order mark. The views point into `source`.
std::vector<LogicalLine> logical_lines(std::string_view source);

/// The #version line that a source starts with, or "" if there is none. Nothing if it names a
/// version that neither GLSL nor ESSL has.
std::optional<std::string> version_line(std::string_view source);

}  // namespace infolog
