// HTML that is safe by type. The only way to make some is from a pattern that is known at compile
// time, and every text that is put into a pattern is escaped.
#pragma once

#include <concepts>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"

namespace infolog::page {

class Html {
  template <class Argument>
  using Escaped = std::conditional_t<std::is_arithmetic_v<Argument>, Argument, std::string>;

 public:
  Html() = default;

  template <class... Arguments>
  explicit Html(fmt::format_string<Escaped<Arguments>...> pattern, const Arguments&... arguments)
      : source_(format(pattern, escaped(arguments)...)) {}

  /// The page's own style or scripts: the built-in files that have this extension.
  static Html embedded(std::string_view extension);

  [[nodiscard]] bool empty() const { return source_.empty(); }
  [[nodiscard]] std::string source() && { return std::move(source_); }

  Html& operator+=(const Html& more) {
    source_ += more.source_;
    return *this;
  }
  friend Html operator+(Html left, const Html& right) { return std::move(left += right); }

 private:
  static std::string escaped(const Html& html) { return html.source_; }
  static std::string escaped(std::string_view text) { return markup(text); }
  template <class Number>
  requires std::is_arithmetic_v<Number>
  static Number escaped(Number number) { return number; }

  std::string source_;
};

}  // namespace infolog::page
