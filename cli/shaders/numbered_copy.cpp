#include "cli/shaders/numbered_copy.hpp"

#include <algorithm>
#include <climits>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

/// How many parentheses are open after the line. A brace ends any that a condition left open.
int depth_after(const LogicalLine& line, int depth) {
  if (line.code.starts_with('#')) return depth;
  for (const char c : line.code) {
    if (c == '(') ++depth;
    if (c == ')') depth = std::max(depth - 1, 0);
    if (c == '{' || c == '}') depth = 0;
  }
  return depth;
}

bool defines_function_macro(const LogicalLine& line) {
  const std::string_view rest = line.arguments();
  const auto* end = std::ranges::find_if_not(rest, [](char c) { return is_alphanumeric(c, "_"); });
  return line.directive() == "define" && end != rest.end() && *end == '(';
}

bool ends_group(const LogicalLine& line) {
  const std::string_view name = line.directive();
  return name == "elif" || name == "else" || name == "endif";
}

}  // namespace

bool has_doubtful_numbers(std::string_view source) {
  for (size_t at = 0; (at = source.find('\r', at)) != std::string_view::npos; ++at) {
    if (source.substr(at, 2) != "\r\n") return true;
  }
  bool has_macro = false;
  int depth = 0;
  for (const LogicalLine& line : logical_lines(source)) {
    has_macro |= defines_function_macro(line);
    depth = depth_after(line, depth);
    const bool may_split_call =
        depth > 0 || line.code.starts_with('(') || (line.lines.size() > 1 && !line.code.empty());
    if (line.directive() == "line" || (has_macro && may_split_call) ||
        std::ranges::any_of(line.lines, [](std::string_view it) { return it.ends_with('\\'); }))
      return true;
  }
  return false;
}

NumberedCopy::NumberedCopy(std::string_view source, bool counts_from_next)
    : counts_from_next_(counts_from_next) {
  const std::vector<LogicalLine> lines = logical_lines(source);
  const int count =
      lines.empty() ? 1 : lines.back().first + static_cast<int>(lines.back().lines.size());
  // Each section gets a range of numbers that even the whole copy would not run out of.
  stride_ = std::min(2 * count + 2, INT_MAX / (count + 1));
  if (source.starts_with(kByteOrderMark)) text = kByteOrderMark;
  const auto version = std::ranges::find(lines, "version", &LogicalLine::directive);
  int depth = 0;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    // A directive inside a macro call is undefined.
    const bool takes_directive = (version == lines.end() || line > version) && depth == 0 &&
                                 !line->code.empty() && !line->code.starts_with('(') &&
                                 !ends_group(*line);
    if (takes_directive) {
      // A driver that is one line late puts a message on this line, which then stands for the last.
      add(format("#line {}", section_starts_.size() * stride_), std::max(line->first - 1, 1),
          false);
      section_starts_.push_back(lines_.size());
    }
    int number = line->first;
    for (const std::string_view part : line->lines)
      add(line->directive() == "line" ? "" : part, number++, ends_group(*line));
    depth = depth_after(*line, depth);
  }
  add("", count - 1, true);
}

void NumberedCopy::add(std::string_view line, int in_source, bool may_follow_skip) {
  text.append(line) += '\n';
  lines_.push_back({in_source, section_starts_.size() - 1, may_follow_skip});
}

std::optional<int> NumberedCopy::line_for(int reported) const {
  const auto section = static_cast<size_t>(reported / stride_);
  if (reported < 1 || section >= section_starts_.size()) return std::nullopt;
  const int offset = std::max(reported % stride_ - (section == 0 || counts_from_next_ ? 1 : 0), 0);
  const size_t index = section_starts_[section] + offset;
  // An unexpected end of the source may be put one line past it.
  if (index > lines_.size()) return std::nullopt;
  const Line& line = lines_[std::min(index, lines_.size() - 1)];
  return line.section == section || line.may_follow_skip
             ? std::optional(std::max(line.in_source, 1))
             : std::nullopt;
}

}  // namespace infolog
