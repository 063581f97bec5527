#include "harness/platform/egl/library.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>

#include "harness/base/text.hpp"

namespace infolog::egl {

Library::Library(const std::string& path, Journal& journal) : path_(path), journal_(journal) {
  journal.enter("dlopen");
  handle_ = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (handle_ == nullptr) throw Error("cannot load the library: {}", dlerror());
  if (dlsym(handle_, "__egl_Main") != nullptr) throw VendorLibrary();
  get_proc_address_ =
      reinterpret_cast<decltype(&eglGetProcAddress)>(dlsym(handle_, "eglGetProcAddress"));
  if (get_proc_address_ == nullptr) {
    throw Error("{} is not an EGL library: it has no eglGetProcAddress", path);
  }
}

void Library::choose_client_api(bool es) {
  client_handle_ = nullptr;
  if (address("glGetString") != nullptr) return;
  journal_.enter("dlopen");
  const std::vector<std::string> names =
      es ? std::vector<std::string>{"libGLESv2.so.2", "libGLESv2.so"}
         : std::vector<std::string>{"libGL.so.1", "libGL.so", "libOpenGL.so.0"};
  // If EGL was given by path, look only in its folder: the system's GL library is another driver's.
  const std::filesystem::path folder = std::filesystem::path(path_).parent_path();
  client_handle_ = dlsym(handle_, "glGetString") != nullptr ? handle_ : nullptr;
  for (const std::string& name : names) {
    if (client_handle_ == nullptr)
      client_handle_ = dlopen((folder / name).c_str(), RTLD_LAZY | RTLD_LOCAL);
  }
}

void* Library::address(const char* name) const {
  // Before EGL 1.5, eglGetProcAddress need not know EGL's own core functions either.
  void* library = std::string_view(name).starts_with("egl") ? handle_ : client_handle_;
  void* exported = library != nullptr ? dlsym(library, name) : nullptr;
  return exported != nullptr ? exported : reinterpret_cast<void*>(get_proc_address_(name));
}

std::string Library::last_failure() const {
  constexpr const char* kCodes[] = {"SUCCESS",       "NOT_INITIALIZED",     "BAD_ACCESS",
                                    "BAD_ALLOC",     "BAD_ATTRIBUTE",       "BAD_CONFIG",
                                    "BAD_CONTEXT",   "BAD_CURRENT_SURFACE", "BAD_DISPLAY",
                                    "BAD_MATCH",     "BAD_NATIVE_PIXMAP",   "BAD_NATIVE_WINDOW",
                                    "BAD_PARAMETER", "BAD_SURFACE",         "CONTEXT_LOST"};
  const std::string function = journal_.function();
  const EGLint code = EGL_CALL(*this, eglGetError)();
  if (code == EGL_SUCCESS) return function + " failed";
  if (code < EGL_SUCCESS || code > EGL_CONTEXT_LOST) {
    return format("{} failed with {:#x}", function, code);
  }
  return format("{} failed with EGL_{}", function, kCodes[code - EGL_SUCCESS]);
}

bool has_extension_in(const char* extensions, std::string_view name) {
  return extensions != nullptr && std::ranges::count(split(extensions, ' '), name) > 0;
}

}  // namespace infolog::egl
