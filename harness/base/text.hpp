// Small operations on byte strings. Nothing here assumes an encoding.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace infolog {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool is_digit(char c);
/// An ASCII letter or digit, or one of `others`.
bool is_alphanumeric(char c, std::string_view others = "");

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool contains(std::string_view text, std::string_view part);

/// With each `part` of it replaced.
std::string replaced(std::string text, std::string_view part, std::string_view by);

/// Splits at LF, CR and CR+LF. A final line end does not start another line.
std::vector<std::string_view> split_lines(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Shell-style matching that ignores letter case.
bool matches(const std::string& glob, const std::string& text);
bool matches_any(const std::vector<std::string>& globs, const std::string& text);

/// Lower-case words joined by hyphens, fit for a file name.
std::string slug(std::string_view text);

/// The index at or before `at` where a character starts, if the text is UTF-8.
size_t character_start(std::string_view text, size_t at);
/// Replaces the middle of a text longer than `limit` with a count of the bytes left out.
std::string abridge(std::string_view text, size_t limit);

/// "1 case", "2 cases".
std::string count_of(size_t count, std::string_view noun);

}  // namespace infolog
