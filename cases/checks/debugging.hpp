#pragma once

#include "cases/checks/reading.hpp"

namespace infolog {

/// How many debug messages of this source and type `calls` produce. Needs a debug context.
inline Int debug_messages(Probe& probe, GLenum source, GLenum type,
                          const std::function<void()>& calls) {
  constexpr int kAll = 100000;
  probe.call(gl::Enable, GL_DEBUG_OUTPUT);
  probe.call(gl::Enable, GL_DEBUG_OUTPUT_SYNCHRONOUS);
  probe.call(gl::DebugMessageControl, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr,
             GL_FALSE);
  probe.call(gl::DebugMessageControl, source, type, GL_DONT_CARE, 0, nullptr, GL_TRUE);
  probe.call(gl::GetDebugMessageLog, kAll, 0, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
  calls();
  Int count = integer(probe, GL_DEBUG_LOGGED_MESSAGES);
  probe.call(gl::DebugMessageControl, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr,
             GL_TRUE);
  return count;
}

}  // namespace infolog
