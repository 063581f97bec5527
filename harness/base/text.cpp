#include "harness/base/text.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>

#include "harness/base/format.hpp"

namespace infolog {

bool is_digit(char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; }

bool is_alphanumeric(char c, std::string_view others) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || contains(others, {&c, 1});
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\v\f";
  const size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return result;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string replaced(std::string text, std::string_view part, std::string_view by) {
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += by.size())
    text.replace(at, part.size(), by);
  return text;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end =
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  }
  return lines;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

bool matches(const std::string& glob, const std::string& text) {
  return fnmatch(glob.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
}

bool matches_any(const std::vector<std::string>& globs, const std::string& text) {
  return std::ranges::any_of(globs, [&](const std::string& glob) { return matches(glob, text); });
}

std::string slug(std::string_view text) {
  std::string result;
  for (const char c : lower(text)) {
    if (is_alphanumeric(c)) {
      result += c;
    } else if (!result.empty() && result.back() != '-') {
      result += '-';
    }
  }
  if (result.ends_with('-')) result.pop_back();
  return result;
}

size_t character_start(std::string_view text, size_t at) {
  for (int step = 0; step < 3 && at > 0 && at < text.size() && (text[at] & 0xC0) == 0x80; ++step)
    --at;
  return at;
}

std::string abridge(std::string_view text, size_t limit) {
  if (text.size() <= limit) return std::string(text);
  const size_t head = character_start(text, limit / 2);
  const size_t tail = character_start(text, text.size() - limit / 2);
  return format("{} [... {} bytes ...] {}", text.substr(0, head), tail - head, text.substr(tail));
}

std::string count_of(size_t count, std::string_view noun) {
  const bool hisses = noun.ends_with('s') || noun.ends_with("sh");
  return format("{} {}{}", count, noun, count == 1 ? "" : hisses ? "es" : "s");
}

}  // namespace infolog
