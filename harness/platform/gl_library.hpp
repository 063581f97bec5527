// A driver whose GL functions come from another library than its contexts: a translation layer, or
// a vendor's embedded stack.
#pragma once

#include "harness/platform/platform.hpp"

namespace infolog {

std::unique_ptr<Platform> with_gl_library(std::unique_ptr<Platform> platform, const Access& access,
                                          Journal& journal);

/// Makes a reproducer take its GL functions from the library that GL_LIBRARY names, if that is set.
void look_in_gl_library(OpeningCode& code);

}  // namespace infolog
