#pragma once

#define EGL_EGLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <string>

#include "harness/base/error.hpp"
#include "harness/platform/platform.hpp"

namespace infolog::egl {

/// An EGL library loaded by path.
class Library {
 public:
  Library(const std::string& path, Journal& journal);

  /// Before EGL 1.5, eglGetProcAddress need not know GL's core functions. If it does not, this
  /// finds the library that exports them.
  void choose_client_api(bool es);

  /// A GL or EGL entry point, or null.
  [[nodiscard]] void* address(const char* name) const;

  /// Looks up an EGL function and names it in the journal, so that a crash in it can be reported.
  template <class Function>
  Function* enter(const char* name) const {
    void* found = address(name);
    if (found == nullptr) throw Error("{} has no {}", path_, name);
    journal_.enter(name);
    return reinterpret_cast<Function*>(found);
  }

  /// "eglInitialize failed with EGL_NOT_INITIALIZED", for the call just made.
  [[nodiscard]] std::string last_failure() const;
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  Journal& journal_;
  void* handle_;
  void* client_handle_ = nullptr;
  decltype(&eglGetProcAddress) get_proc_address_ = nullptr;
};

/// The program does not link libEGL. The header supplies only the function's type.
#define EGL_CALL(library, name) (library).enter<decltype(name)>(#name)

/// Whether a space-separated extension string, which may be null, has this name.
bool has_extension_in(const char* extensions, std::string_view name);

}  // namespace infolog::egl
