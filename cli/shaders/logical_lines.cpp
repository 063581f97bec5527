#include "cli/shaders/logical_lines.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

/// Follows the comments through the lines of one logical line.
class CommentStripper {
 public:
  /// Appends the line's code. True if the logical line goes on.
  bool add(std::string_view line, std::string& code) {
    const bool is_continued = line.ends_with('\\');
    if (is_continued) line.remove_suffix(1);
    while (!line.empty() && !in_line_comment_) {
      if (in_block_) {
        const size_t end = line.find("*/");
        in_block_ = end == std::string_view::npos;
        line.remove_prefix(in_block_ ? line.size() : end + 2);
        continue;
      }
      size_t start = 0;
      while ((start = line.find('/', start)) < line.size() && line.substr(start, 2) != "//" &&
             line.substr(start, 2) != "/*")
        ++start;
      code += line.substr(0, start);
      if (start >= line.size()) break;
      code += ' ';
      (line[start + 1] == '*' ? in_block_ : in_line_comment_) = true;
      line.remove_prefix(start + 2);
    }
    in_line_comment_ &= is_continued;
    return is_continued || in_block_;
  }

 private:
  bool in_block_ = false;
  bool in_line_comment_ = false;
};

/// Hands each logical line to `take`, until that returns false.
void scan(std::string_view source, const auto& take) {
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  const std::vector<std::string_view> lines = split_lines(source);
  CommentStripper stripper;
  LogicalLine current{.first = 1};
  for (size_t i = 0; i < lines.size(); ++i) {
    current.lines.push_back(lines[i]);
    if (stripper.add(lines[i], current.code) && i + 1 < lines.size()) continue;
    current.code = std::string(trim(current.code));
    if (!take(std::exchange(current, {.first = static_cast<int>(i) + 2}))) return;
  }
}

}  // namespace

std::string_view LogicalLine::directive() const {
  if (!code.starts_with('#')) return "";
  const std::string_view rest = trim(std::string_view(code).substr(1));
  return rest.substr(0, std::ranges::find_if_not(rest, [](char c) {
                          return is_alphanumeric(c, "_");
                        }) - rest.begin());
}

std::string_view LogicalLine::arguments() const {
  const std::string_view name = directive();
  return name.empty()
             ? ""
             : trim(std::string_view(code).substr(name.data() + name.size() - code.data()));
}

std::vector<LogicalLine> logical_lines(std::string_view source) {
  std::vector<LogicalLine> lines;
  scan(source, [&](LogicalLine line) {
    lines.push_back(std::move(line));
    return true;
  });
  return lines;
}

std::optional<std::string> version_line(std::string_view source) {
  // Anything else is a mistake for the compiler to report, not a version that it lacks.
  static const RE2 kVersion("1[0-4]0|(150|330|4[0-6]0)( core| compatibility)?|3[0-2]0 es");
  std::optional<std::string> found = "";
  scan(source, [&](const LogicalLine& line) {
    if (line.directive() != "version") return line.code.empty();
    std::string version(line.arguments());
    RE2::GlobalReplace(&version, R"(\s+)", " ");
    found = RE2::FullMatch(version, kVersion) ? std::optional("#version " + version) : std::nullopt;
    return false;
  });
  return found;
}

}  // namespace infolog
