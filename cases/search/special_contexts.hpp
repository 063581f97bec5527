// The kinds of context in which a driver may take other paths.
#pragma once

#include "cases/setup/needs.hpp"

namespace infolog::search {

struct SpecialContext {
  ContextKind kind;
  const gl::Need& need;
};

inline constexpr SpecialContext kDebugContext{ContextKind::debug, need::debug_output};
inline constexpr SpecialContext kNoErrorContext{ContextKind::no_error, need::no_error_mode};
inline constexpr SpecialContext kRobustContext{ContextKind::robust, need::robustness};
inline constexpr SpecialContext kForwardContext{ContextKind::forward_compatible,
                                                need::core_profile};
inline constexpr SpecialContext kSpecialContexts[] = {kDebugContext, kNoErrorContext,
                                                      kRobustContext, kForwardContext};

}  // namespace infolog::search
