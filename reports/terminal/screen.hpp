// Lays text out for a terminal. All text from drivers and files is made harmless here.
#pragma once

#include "harness/results/results.hpp"

namespace infolog {

/// The numbers are those of the terminal's escape codes.
enum class Ink {
  plain = 0,
  bold = 1,
  faint = 2,
  red = 31,
  green = 32,
  yellow = 33,
  purple = 35,
  cyan = 36
};
Ink ink_for(Verdict verdict);

struct Cell {
  std::string text;
  Ink ink = Ink::plain;
};

struct Screen {
  size_t width = 100;
  bool has_colour = false;
  bool is_verbose = false;

  /// `text` is lines that a Screen made.
  [[nodiscard]] std::string paint(Ink ink, std::string_view text) const;
  /// `text` after `label`, wrapped to fit, with later lines indented as far as the label is wide.
  [[nodiscard]] std::string field(std::string_view label, std::string_view text) const;
  [[nodiscard]] std::string paragraph(std::string_view text) const { return field("", text); }
  /// Like `field`, for a text of many lines. Of more than `most`, it shows the first and the last.
  [[nodiscard]] std::string block(std::string_view label, std::string_view text, size_t most) const;
  /// Like `field`, but it survives being pasted: it is broken only where a shell allows.
  [[nodiscard]] std::string command(std::string_view label, std::string_view text) const;
  /// Columns that do not fit continue in a further table, which repeats the first column.
  [[nodiscard]] std::string table(std::vector<std::vector<Cell>> rows) const;
};

/// The columns that a text takes, at one for each character.
size_t width_of(std::string_view text);
/// "a, b, c and 4 more".
std::string some_of(const std::vector<std::string>& names, size_t most);

}  // namespace infolog
