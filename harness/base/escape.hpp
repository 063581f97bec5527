// Logs are arbitrary bytes. These functions keep them plain text in each place they are shown.
#pragma once

#include <string>
#include <string_view>

namespace infolog {

bool is_utf8(std::string_view bytes);

/// Valid UTF-8 from which `from_utf8` recovers every byte. Ordinary text is unchanged: only a
/// byte that is not UTF-8, and a backslash before an x, become \xNN.
std::string to_utf8(std::string_view bytes);
std::string from_utf8(std::string_view text);

/// For people: control characters, direction overrides and stray bytes become \xNN.
std::string printable(std::string_view bytes);
/// Like `printable`, but keeps line feeds and tabs.
std::string printable_lines(std::string_view bytes);

/// For source code: a character that cannot be seen, or looks like a space, becomes <U+00A0>.
std::string with_invisibles_named(std::string_view bytes);

/// For HTML and XML, in text and in quoted attributes.
std::string markup(std::string_view bytes);
std::string markdown(std::string_view bytes);
/// A fenced code block, followed by a blank line.
std::string markdown_block(std::string_view language, std::string_view bytes);
/// A CSV field that a spreadsheet will not run as a formula.
std::string csv_field(std::string_view bytes);
/// A C string literal, quotes included.
std::string c_literal(std::string_view bytes);
/// Text that cannot end or continue the C comment that it stands in.
std::string c_comment_text(std::string_view bytes);
/// One word of a POSIX shell command.
std::string shell_word(std::string_view bytes);

}  // namespace infolog
