#include "harness/base/escape.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

constexpr char32_t kNotUtf8 = 0xFFFFFFFF;

struct Character {
  char32_t code;
  size_t size;
};

Character first_character(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes[0]);
  if (lead < 0x80) return {lead, 1};
  constexpr Character kStray{kNotUtf8, 1};
  const auto size = static_cast<size_t>(std::countl_one(lead));
  if (size < 2 || size > 4 || size > bytes.size()) return kStray;
  char32_t code = lead & (0x7FU >> size);
  for (const char next : bytes.substr(1, size - 1)) {
    if ((next & 0xC0) != 0x80) return kStray;
    code = code << 6 | (next & 0x3F);
  }
  constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code < kSmallest[size] || code > 0x10FFFF || surrogate ? kStray : Character{code, size};
}

/// Copies `bytes`, spelling as \xNN each character for which `must_escape(code, rest)` holds.
std::string hex_escape(std::string_view bytes, auto must_escape) {
  std::string text;
  size_t copied = 0;
  for (size_t at = 0; at < bytes.size();) {
    const auto [code, size] = first_character(bytes.substr(at));
    if (code == kNotUtf8 || must_escape(code, bytes.substr(at + size))) {
      text += bytes.substr(copied, at - copied);
      for (const char c : bytes.substr(at, size)) {
        text += format("\\x{:02x}", static_cast<unsigned char>(c));
      }
      copied = at + size;
    }
    at += size;
  }
  return text += bytes.substr(copied);
}

bool is_blank_look_alike(char32_t code) {
  return code == 0xA0 || code == 0xAD || code == 0x34F || code == 0x61C || code == 0x1680 ||
         code == 0x180E || (code >= 0x2000 && code <= 0x200A) || code == 0x202F ||
         (code >= 0x205F && code <= 0x2064) || code == 0x3000 || code == 0x3164 ||
         (code >= 0xFE00 && code <= 0xFE0F);
}

bool is_invisible(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) {
    return code >= first && code <= last;
  };
  return code < 0x20 || within(0x7F, 0x9F) || within(0x200B, 0x200F) || within(0x2028, 0x202E) ||
         within(0x2066, 0x2069) || code == 0xFEFF || within(0xFFFE, 0xFFFF);
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  return hex_escape(bytes, [](char32_t, std::string_view) { return false; }) == bytes;
}

std::string to_utf8(std::string_view bytes) {
  return hex_escape(bytes, [](char32_t code, std::string_view rest) {
    return code == '\\' && rest.starts_with('x');
  });
}

std::string from_utf8(std::string_view text) {
  std::string bytes;
  for (size_t at = 0; (at = text.find("\\x")) != std::string_view::npos;) {
    const std::string_view digits = text.substr(at + 2, 2);
    unsigned char byte = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
    const bool is_escape = end - digits.data() == 2;
    bytes += text.substr(0, is_escape ? at : at + 2);
    if (is_escape) bytes += static_cast<char>(byte);
    text.remove_prefix(at + (is_escape ? 4 : 2));
  }
  return bytes += text;
}

std::string printable(std::string_view bytes) {
  return hex_escape(bytes, [](char32_t code, std::string_view) { return is_invisible(code); });
}

std::string printable_lines(std::string_view bytes) {
  return hex_escape(bytes, [](char32_t code, std::string_view) {
    return is_invisible(code) && code != '\n' && code != '\t';
  });
}

std::string with_invisibles_named(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const auto [code, size] = first_character(bytes);
    const bool is_named =
        code != kNotUtf8 && code != '\t' && (is_invisible(code) || is_blank_look_alike(code));
    is_named ? text += format("<U+{:04X}>", static_cast<uint32_t>(code))
             : text += bytes.substr(0, size);
    bytes.remove_prefix(size);
  }
  return text;
}

std::string markup(std::string_view bytes) {
  std::string text;
  for (const char c : printable_lines(bytes)) {
    switch (c) {
      case '&': text += "&amp;"; break;
      case '<': text += "&lt;"; break;
      case '>': text += "&gt;"; break;
      case '"': text += "&quot;"; break;
      case '\'': text += "&#39;"; break;
      default: text += c;
    }
  }
  return text;
}

std::string markdown(std::string_view bytes) {
  std::string text;
  for (const char c : printable(bytes)) {
    // GitHub and GitLab turn URLs, @names and #numbers into links even when they are escaped. A
    // zero-width space prevents that.
    const bool completes_link = text.ends_with('@') || text.ends_with("\\#") ||
                                text.ends_with(":/") || text.ends_with("www");
    if (completes_link) text += "&#8203;";
    if (c == '<') {
      text += "&lt;";
    } else {
      if (contains("\\`*_[]>|&~$!#", {&c, 1})) text += '\\';
      text += c;
    }
  }
  return text;
}

std::string markdown_block(std::string_view language, std::string_view bytes) {
  std::string fence = "```";
  while (contains(bytes, fence)) fence += '`';
  return format("{0}{1}\n{2}{3}{0}\n\n", fence, language, printable_lines(bytes),
                bytes.ends_with('\n') ? "" : "\n");
}

std::string csv_field(std::string_view bytes) {
  std::string text = printable(bytes);
  if (trim(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string c_literal(std::string_view bytes) {
  std::string text = "\"";
  for (const char c : bytes) {
    if (c == '\n') {
      text += "\\n";
    } else if (c == '"' || c == '\\' || (c == '?' && text.back() == '?')) {  // ?? is a trigraph
      text += {'\\', c};
    } else if (c >= ' ' && c <= '~') {
      text += c;
    } else {
      text += format("\\{:03o}", static_cast<unsigned char>(c));
    }
  }
  return text += '"';
}

std::string c_comment_text(std::string_view bytes) {
  std::string text;
  for (const char c : printable(bytes)) {
    const std::string pair = {text.empty() ? ' ' : text.back(), c};
    if (pair == "*/" || pair == "/*" || pair == "??") text += ' ';
    text += c;
  }
  return text.ends_with('\\') || text.ends_with('*') ? text + '.' : text;
}

std::string shell_word(std::string_view bytes) {
  const auto is_plain = [](char c) { return is_alphanumeric(c, "_-./=:,@+"); };
  if (!bytes.empty() && std::ranges::all_of(bytes, is_plain)) return std::string(bytes);
  return format("'{}'", fmt::join(split(bytes, '\''), "'\\''"));
}

}  // namespace infolog
