#include "harness/platform/egl/display.hpp"

#include <map>

namespace infolog::egl {
namespace {

class EglDisplay : public Display {
 public:
  EglDisplay(Library& egl, EGLDisplay handle, int version, std::string name, Access access)
      : egl_(egl),
        handle_(handle),
        version_(version),
        name_(std::move(name)),
        access_(std::move(access)) {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] Access access() const override { return access_; }
  [[nodiscard]] void* address(const char* name) const override { return egl_.address(name); }
  [[nodiscard]] bool has_no_error_contexts() const override {
    return has_extension("EGL_KHR_create_context_no_error");
  }

  [[nodiscard]] std::string last_failure() const override {
    return has_config_ ? egl_.last_failure()
                       : format("no EGL config supports {}", es_ ? "OpenGL ES" : "desktop OpenGL");
  }

  ContextHandle create_context(const ContextRequest& request) override {
    // Before EGL 1.5, one API's functions need not serve the other's contexts.
    if (request.kind == ContextKind::other_api && version_ < 15) return nullptr;
    es_ = request.profile == "es";
    if (request.kind == ContextKind::main) {
      egl_.choose_client_api(es_);
      has_config_ = choose_config(request.version);
    }
    if (!has_config_) return nullptr;
    bind_api();
    const std::vector<EGLint> attributes = attributes_for(request);
    EGLContext context =
        EGL_CALL(egl_, eglCreateContext)(handle_, config_, request.share, attributes.data());
    if (context != EGL_NO_CONTEXT && has_pbuffers_) {
      const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
      surfaces_[context] = EGL_CALL(egl_, eglCreatePbufferSurface)(handle_, config_, size);
    }
    return context;
  }

  bool make_current(ContextHandle context) override {
    bind_api();  // The choice of API is per thread.
    const auto found = surfaces_.find(context);
    EGLSurface surface = found == surfaces_.end() ? EGL_NO_SURFACE : found->second;
    return EGL_CALL(egl_, eglMakeCurrent)(handle_, surface, surface, context) != EGL_FALSE;
  }

  void destroy(ContextHandle context) override {
    EGL_CALL(egl_, eglDestroyContext)(handle_, context);
    if (const auto surface = surfaces_.extract(context);
        surface && surface.mapped() != EGL_NO_SURFACE) {
      EGL_CALL(egl_, eglDestroySurface)(handle_, surface.mapped());
    }
  }

  void terminate() override { EGL_CALL(egl_, eglTerminate)(handle_); }

 private:
  [[nodiscard]] bool has_extension(std::string_view name) const {
    return has_extension_in(EGL_CALL(egl_, eglQueryString)(handle_, EGL_EXTENSIONS), name);
  }

  void bind_api() { EGL_CALL(egl_, eglBindAPI)(es_ ? EGL_OPENGL_ES_API : EGL_OPENGL_API); }

  bool choose_config(int gl_version) {
    EGLint api = EGL_OPENGL_BIT;
    if (es_) {
      // An EGL that has no bit for ES 3 may still give such a context for an ES 2 config.
      const bool has_es3_bit = version_ >= 15 || has_extension("EGL_KHR_create_context");
      api = gl_version >= 30 && has_es3_bit ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_ES2_BIT;
    }
    // Without a surface there is no framebuffer, and glBegin and validation need one.
    for (const EGLint surface : {EGL_PBUFFER_BIT, 0}) {
      const EGLint wanted[] = {EGL_SURFACE_TYPE, surface, EGL_RENDERABLE_TYPE, api, EGL_NONE};
      EGLint count = 0;
      EGL_CALL(egl_, eglChooseConfig)(handle_, wanted, &config_, 1, &count);
      has_pbuffers_ = surface != 0;
      if (count > 0) return true;
    }
    return false;
  }

  [[nodiscard]] std::vector<EGLint> attributes_for(const ContextRequest& request) const {
    std::vector<EGLint> attributes;
    const auto add = [&](EGLint name, EGLint value) {
      attributes.insert(attributes.end(), {name, value});
    };
    if (request.version != 0) add(EGL_CONTEXT_MAJOR_VERSION, request.version / 10);
    // EGL 1.4 knows no minor version, so it is left out where it is 0.
    if (request.version % 10 != 0) add(EGL_CONTEXT_MINOR_VERSION, request.version % 10);
    if (!es_ && request.version != 0) {
      add(EGL_CONTEXT_OPENGL_PROFILE_MASK, request.profile == "core"
                                               ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                               : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    }
    if (request.kind == ContextKind::debug) {
      has_extension("EGL_KHR_create_context")
          ? add(EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR)
          : add(EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE);
    }
    if (request.kind == ContextKind::forward_compatible)
      add(EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR);
    if (request.kind == ContextKind::no_error) add(EGL_CONTEXT_OPENGL_NO_ERROR_KHR, EGL_TRUE);
    if (request.kind == ContextKind::robust) {
      add(es_ && has_extension("EGL_EXT_create_context_robustness")
              ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
              : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
          EGL_LOSE_CONTEXT_ON_RESET);
    }
    attributes.push_back(EGL_NONE);
    return attributes;
  }

  Library& egl_;
  EGLDisplay handle_;
  int version_;  ///< The EGL version: 15 is 1.5.
  std::string name_;
  Access access_;
  bool es_ = false;
  bool has_config_ = false;
  bool has_pbuffers_ = false;
  EGLConfig config_ = nullptr;
  std::map<EGLContext, EGLSurface> surfaces_;
};

}  // namespace

std::unique_ptr<Display> start_display(Library& egl, EGLDisplay handle, std::string name,
                                       Access access) {
  EGLint major = 0;
  EGLint minor = 0;
  if (handle == EGL_NO_DISPLAY || EGL_CALL(egl, eglInitialize)(handle, &major, &minor) == EGL_FALSE)
    return nullptr;
  return std::make_unique<EglDisplay>(egl, handle, 10 * major + minor, std::move(name),
                                      std::move(access));
}

}  // namespace infolog::egl
