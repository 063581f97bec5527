#pragma once

#include <stdexcept>
#include <utility>

#include "harness/base/format.hpp"

namespace infolog {

/// The job cannot be done. The message is for the user and names the cause.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> pattern, Args&&... args)
      : std::runtime_error(format(pattern, std::forward<Args>(args)...)) {}
};

}  // namespace infolog
