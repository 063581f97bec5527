// What sources are made of: the lawful spellings and the mistakes of the GLSL chapters on
// characters, source strings, the preprocessor and comments.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace infolog::search {

struct Construct {
  enum class Sort {
    valid,
    early,        ///< Valid, ahead of all but other directives.
    line,         ///< Its last line is a #line with the number {n}.
    line_string,  ///< The same, with a string number {s} too.
    mistake,
    located_mistake,  ///< A mistake that has just one line that a message could be about.
  };

  std::string_view name;
  Sort sort;
  std::string_view about;
  /// Whole lines at global scope. {w} is a word of this source alone, and {pad} is empty, to be
  /// padded. A valid one has an #error, or text that is no GLSL, wherever a compiler that misreads
  /// it would go.
  std::vector<std::string> spellings;
  int glsl = 110;  ///< The first versions that have it.
  int essl = 100;

  [[nodiscard]] bool renumbers() const { return sort == Sort::line || sort == Sort::line_string; }
};

std::span<const Construct> all_constructs();

}  // namespace infolog::search
