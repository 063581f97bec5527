// fmt is used header-only, so that the program needs no library beside it. Formatting goes through
// one function that is compiled once: fmt::format in every file triples the time of a build.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>

namespace infolog {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

/// This is an object, so that argument-dependent lookup never finds std::format or fmt::format.
inline constexpr struct Format {
  template <class... Args>
  std::string operator()(fmt::format_string<Args...> pattern, Args&&... args) const {
    return format_arguments(pattern, fmt::make_format_args(args...));
  }
} format;

template <class Range>
std::string join(const Range& items, std::string_view separator) {
  return format("{}", fmt::join(items, separator));
}

}  // namespace infolog
