// The text of a source, the strings that it is cut into, and the place of its next line.
#pragma once

#include <string>
#include <vector>

namespace infolog::search {

/// The endings of the first lines. The last entry applies to all the remaining lines.
using LineEnds = std::vector<std::string_view>;

struct Place {
  int string = 0;
  int line = 1;
  bool operator==(const Place&) const = default;
};

class SourceText {
 public:
  explicit SourceText(LineEnds ends) : ends_(std::move(ends)) {}

  /// Adds text whose lines end in LF.
  void add(std::string_view lines);
  /// After a #line: the next line has this number, and with `string` that string number.
  void renumber(int line, int string = -1);
  /// Starts another source string.
  void cut();

  /// Where the next line is.
  [[nodiscard]] Place place() const { return place_; }
  [[nodiscard]] const std::vector<std::string>& strings() const { return strings_; }
  /// Cuts the text anew, every `size` bytes from `first` on.
  void cut_anywhere(size_t first, size_t size);
  void drop_last_line_end();

 private:
  LineEnds ends_;
  size_t line_ends_ = 0;
  Place place_;
  std::vector<std::string> strings_{""};
};

}  // namespace infolog::search
