#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "harness/gl/capabilities.hpp"
#include "harness/gl/functions.hpp"
#include "harness/platform/egl_devices.hpp"

namespace infolog::gl {

enum class ContextKind { main, sharing, debug, no_error, robust };

/// One device in one profile, with the contexts that its cases share.
class Session {
 public:
  /// Leaves the main context current. Throws Error if the profile is not granted.
  Session(Library& egl, Display display, const std::string& profile);

  [[nodiscard]] const Capabilities& capabilities() const { return capabilities_; }
  [[nodiscard]] const Display& display() const { return display_; }
  [[nodiscard]] const Library& library() const { return egl_; }

  /// Makes a context current on this thread, creating it on first use. False if the driver does
  /// not grant that kind; no context is then current.
  bool make_current(ContextKind kind);
  void release();
  void destroy(ContextKind kind);
  /// After a reset: destroys every context, and makes a new main one. Throws Error.
  void replace_contexts();
  void terminate();

  /// What a reproducer needs to make the same context: all its attributes but the version.
  [[nodiscard]] std::vector<EGLint> attributes_for(ContextKind kind) const;

  /// Names of helper objects that cases share, by what they are. See Caller::stock.
  std::map<std::string, int64_t> stock;

  struct Entry {
    std::string name;  ///< With the suffix that this context wants.
    void* address;
  };
  const Entry& entry(const char* name, const Promotion& promotion);

 private:
  struct Context {
    EGLContext handle = EGL_NO_CONTEXT;
    EGLSurface surface = EGL_NO_SURFACE;
  };

  [[nodiscard]] bool has_extension(std::string_view name) const;
  /// False if no config can have a context of this version.
  bool choose_config(int version);
  [[nodiscard]] bool is_granted(ContextKind kind) const;
  void destroy_all();
  void bind_api();
  Context create(ContextKind kind, int version);
  bool bind(const Context& context);
  void destroy(const Context& context);

  const Library& egl_;
  Display display_;
  std::string profile_;
  EGLConfig config_ = nullptr;
  bool pbuffers_ = false;
  int requested_version_ = 0;
  Capabilities capabilities_;
  std::map<ContextKind, Context> contexts_;
  std::unordered_map<const char*, Entry> entries_;
};

}  // namespace infolog::gl
