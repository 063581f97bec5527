#include "reports/terminal/screen.hpp"

#include <span>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

constexpr size_t kGap = 2;

/// The number of bytes in the first `columns` characters.
size_t bytes_in(std::string_view text, size_t columns) {
  size_t end = 0;
  for (; end < text.size(); ++end) {
    if ((text[end] & 0xC0) != 0x80 && columns-- == 0) break;
  }
  return end;
}

enum class Words { split_if_long, keep_whole };

std::string wrap(std::string_view label, std::string_view text, size_t width,
                 std::string_view joint, Words words) {
  const std::string clean = printable(text);
  const size_t indent = width_of(label);
  const size_t room = width - std::min(indent + joint.size(), width / 2);
  std::string lines(label);
  std::string_view rest = clean;
  for (size_t fits = 0; (fits = bytes_in(rest, room)) < rest.size();) {
    size_t end = rest.rfind(' ', fits);
    if (end == std::string_view::npos || end == 0)
      end = words == Words::split_if_long && !rest.starts_with("https:") ? fits : rest.find(' ', 1);
    if (end == std::string_view::npos) break;
    lines += format("{}{}\n{:{}}", rest.substr(0, end), joint, "", indent);
    rest.remove_prefix(rest[end] == ' ' ? end + 1 : end);
  }
  lines += rest;
  lines.erase(lines.find_last_not_of(' ') + 1);
  return lines + '\n';
}

}  // namespace

Ink ink_for(Verdict verdict) {
  using enum Ink;
  constexpr Ink kInks[] = {faint, green, cyan, cyan, yellow, purple, red, red, red};
  return kInks[static_cast<size_t>(verdict)];
}

std::string Screen::paint(Ink ink, std::string_view text) const {
  if (!has_colour || ink == Ink::plain) return std::string(text);
  const size_t end = text.find_last_not_of('\n') + 1;
  return format("\033[{}m{}\033[0m{}", static_cast<int>(ink), text.substr(0, end),
                text.substr(end));
}

std::string Screen::field(std::string_view label, std::string_view text) const {
  return wrap(label, text, width, "", Words::split_if_long);
}

std::string Screen::block(std::string_view label, std::string_view text, size_t most) const {
  const std::vector<std::string_view> lines = split_lines(text);
  const std::string indent(width_of(label), ' ');
  const bool is_cut = !is_verbose && lines.size() > most + 1;
  std::string out;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (is_cut && i == most / 2) {
      out += format("{}[... {} ...]\n", indent, count_of(lines.size() - most, "line"));
      i += lines.size() - most;
    }
    out += field(i == 0 ? label : indent, abridge(lines[i], is_verbose ? 2000 : 240));
  }
  return out;
}

std::string Screen::command(std::string_view label, std::string_view text) const {
  if (contains(text, "'")) return format("{}{}\n", label, printable(text));
  return wrap(label, text, width, " \\", Words::keep_whole);
}

std::string Screen::table(std::vector<std::vector<Cell>> rows) const {
  std::vector<size_t> widths(rows.at(0).size());
  for (std::vector<Cell>& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      std::string& text = row[i].text = printable(row[i].text);
      const size_t most = width / 2 - kGap;
      if (width_of(text) > most) text = text.substr(0, bytes_in(text, most - 1)) + "…";
      widths[i] = std::max(widths[i], width_of(text) + kGap);
    }
  }
  std::string out;
  for (size_t first = 1, end = 1; first < widths.size(); first = end) {
    for (size_t used = widths[0]; end < widths.size() && used + widths[end] - kGap <= width; ++end)
      used += widths[end];
    for (const std::vector<Cell>& row : rows) {
      const auto put = [&](size_t i) {
        out += paint(row[i].ink, row[i].text).append(widths[i] - width_of(row[i].text), ' ');
      };
      put(0);
      for (size_t i = first; i < end; ++i) put(i);
      out.erase(out.find_last_not_of(' ') + 1) += '\n';
    }
    out += '\n';
  }
  return out;
}

size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string some_of(const std::vector<std::string>& names, size_t most) {
  if (names.size() <= most) return join(names, ", ");
  return format("{} and {} more", join(std::span(names).first(most), ", "), names.size() - most);
}

}  // namespace infolog
