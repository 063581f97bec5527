#pragma once

#include "harness/platform/egl/library.hpp"

namespace infolog::egl {

/// Initialises the display. Null, with `Library::last_failure` to say why, if that fails.
std::unique_ptr<Display> start_display(Library& egl, EGLDisplay handle, std::string name,
                                       Access access);

}  // namespace infolog::egl
