#include "cli/shaders/numbered_copy.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <climits>
#include <set>
#include <utility>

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

/// Whether one of the macros is followed by a parenthesis, or may be on the next line.
bool may_call(const LogicalLine& line, const std::set<std::string>& macros) {
  static const RE2 kCall(R"((\w+)\s*(?:\(|$))", RE2::Latin1);
  re2::StringPiece rest(line.code);
  for (std::string name; RE2::FindAndConsume(&rest, kCall, &name);) {
    if (macros.contains(name)) return true;
  }
  return false;
}

bool ends_group(const LogicalLine& line) {
  const std::string_view name = line.directive();
  return name == "elif" || name == "else" || name == "endif";
}

}  // namespace

std::map<int, int> joined_lines(std::string_view source) {
  std::map<int, int> joined;
  std::set<std::string> macros;
  std::vector<int> open_calls;
  int depth = 0;
  int last = 0;
  const auto close_calls = [&] {
    for (const int first : std::exchange(open_calls, {})) {
      if (last > first) joined[first] = last;
    }
  };
  for (const LogicalLine& line : logical_lines(source)) {
    if (line.code.empty()) continue;
    if (depth == 0 && !line.code.starts_with('(')) close_calls();
    last = line.first + static_cast<int>(line.lines.size()) - 1;
    if (last > line.first) joined[line.first] = last;
    if (line.directive() == "define") {
      macros.emplace(line.arguments().substr(0, line.arguments().find_first_of(" \t(")));
    } else if (!macros.empty() && !line.code.starts_with('#') && may_call(line, macros)) {
      open_calls.push_back(line.first);
    }
    depth = depth_after(line, depth);
  }
  close_calls();
  return joined;
}

bool has_doubtful_numbers(std::string_view source) {
  for (size_t at = 0; (at = source.find('\r', at)) != std::string_view::npos; ++at) {
    if (source.substr(at, 2) != "\r\n") return true;
  }
  const auto shifts_numbers = [](const LogicalLine& line) {
    return line.directive() == "line" ||
           std::ranges::any_of(line.lines, [](std::string_view it) { return it.ends_with('\\'); });
  };
  return std::ranges::any_of(logical_lines(source), shifts_numbers) ||
         !joined_lines(source).empty();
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
