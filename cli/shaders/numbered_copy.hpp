// Finds the line that a message is really about. The user's #line directives change a driver's
// numbers, and drivers miscount after macro calls, continuations and lone carriage returns. So such
// a source is compiled once more, with a #line of ours before each line, and none of its own.
#pragma once

#include <map>
#include <optional>

#include "cli/shaders/logical_lines.hpp"

namespace infolog {

/// Whether a driver that counts plain lines rightly may give other numbers for this source.
bool has_doubtful_numbers(std::string_view source);

/// A comment, a continuation or a macro call may join lines, and a driver then gives all of them
/// the number of the first. Maps the first line of each such stretch to its last.
std::map<int, int> joined_lines(std::string_view source);

class NumberedCopy {
 public:
  /// Before GLSL 3.30, #line n gives the next line the number n + 1.
  NumberedCopy(std::string_view source, bool counts_from_next);

  std::string text;

  /// The source's line for a line number in a message about `text`, if it is a plausible one.
  [[nodiscard]] std::optional<int> line_for(int reported) const;

 private:
  struct Line {
    int in_source;
    size_t section;  ///< How many of our directives come before it.
    /// Our directive before it may have been skipped with a group, so any section may reach it.
    bool may_follow_skip;
  };

  void add(std::string_view line, int in_source, bool may_follow_skip);

  std::vector<Line> lines_;                   ///< Those of `text`.
  std::vector<size_t> section_starts_ = {0};  ///< Indices in `lines_`.
  int stride_;
  bool counts_from_next_;
};

}  // namespace infolog
