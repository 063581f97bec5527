// GLX has one device: the default screen of the X server that DISPLAY names.
#include <dlfcn.h>
#include <unistd.h>

#include "harness/base/error.hpp"
#include "harness/base/text.hpp"
#include "harness/platform/platform.hpp"

// Xlib's macros would clash with names in the headers above.
#define GLX_GLXEXT_PROTOTYPES
#include <GL/glx.h>

namespace infolog::glx {
namespace {

/// Xlib and libGL, which the program does not link.
class Libraries {
 public:
  Libraries(const std::string& gl, Journal& journal)
      : journal_(journal), xlib_(load("libX11.so.6")), gl_(load(gl)) {
    get_proc_address_ =
        reinterpret_cast<decltype(get_proc_address_)>(dlsym(gl_, "glXGetProcAddressARB"));
    if (get_proc_address_ == nullptr)
      throw Error("{} is not a GLX library: it has no glXGetProcAddressARB", gl);
  }

  [[nodiscard]] void* address(const char* name) const {
    return reinterpret_cast<void*>(get_proc_address_(reinterpret_cast<const GLubyte*>(name)));
  }

  /// Looks up a function and names it in the journal, so that a crash in it can be reported.
  template <class Function>
  Function* enter(const char* name) const {
    void* found = dlsym(name[0] == 'X' ? xlib_ : gl_, name);
    if (found == nullptr) found = address(name);
    if (found == nullptr) throw Error("the GLX library has no {}", name);
    journal_.enter(name);
    return reinterpret_cast<Function*>(found);
  }

  [[nodiscard]] std::string last_function() const { return journal_.function(); }

 private:
  void* load(const std::string& path) {
    journal_.enter("dlopen");
    void* handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle == nullptr) throw Error("cannot load the library: {}", dlerror());
    return handle;
  }

  Journal& journal_;
  void* xlib_;
  void* gl_;
  decltype(&glXGetProcAddressARB) get_proc_address_;
};

#define X_CALL(name) x_.enter<decltype(name)>(#name)

std::vector<int> attributes_for(const ContextRequest& request) {
  std::vector<int> attributes;
  const auto add = [&](int name, int value) { attributes.insert(attributes.end(), {name, value}); };
  if (request.version != 0) {
    add(GLX_CONTEXT_MAJOR_VERSION_ARB, request.version / 10);
    add(GLX_CONTEXT_MINOR_VERSION_ARB, request.version % 10);
    add(GLX_CONTEXT_PROFILE_MASK_ARB, request.profile == "es" ? GLX_CONTEXT_ES2_PROFILE_BIT_EXT
                                      : request.profile == "core"
                                          ? GLX_CONTEXT_CORE_PROFILE_BIT_ARB
                                          : GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB);
  }
  if (request.kind == ContextKind::debug) add(GLX_CONTEXT_FLAGS_ARB, GLX_CONTEXT_DEBUG_BIT_ARB);
  if (request.kind == ContextKind::forward_compatible)
    add(GLX_CONTEXT_FLAGS_ARB, GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB);
  if (request.kind == ContextKind::no_error) add(GLX_CONTEXT_OPENGL_NO_ERROR_ARB, True);
  if (request.kind == ContextKind::robust)
    add(GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB, GLX_LOSE_CONTEXT_ON_RESET_ARB);
  attributes.push_back(None);
  return attributes;
}

class GlxDisplay : public Display {
 public:
  GlxDisplay(const Libraries& x, ::Display* handle) : x_(x), handle_(handle) {
    const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
    int count = 0;
    GLXFBConfig* configs =
        X_CALL(glXChooseFBConfig)(handle_, DefaultScreen(handle_), wanted, &count);
    if (configs == nullptr || count == 0)
      throw Error("the X server has no GLX config with a pbuffer");
    config_ = configs[0];
    X_CALL(XFree)(configs);
  }

  [[nodiscard]] std::string name() const override { return "GLX"; }
  [[nodiscard]] Access access() const override { return {}; }
  [[nodiscard]] void* address(const char* name) const override { return x_.address(name); }
  [[nodiscard]] bool has_no_error_contexts() const override {
    return has_extension("GLX_ARB_create_context_no_error");
  }
  [[nodiscard]] std::string last_failure() const override { return x_.last_function() + " failed"; }

  ContextHandle create_context(const ContextRequest& request) override {
    auto* share = static_cast<GLXContext>(request.share);
    const std::vector<int> attributes = attributes_for(request);
    GLXContext context = nullptr;
    if (attributes.size() == 1) {
      context = X_CALL(glXCreateNewContext)(handle_, config_, GLX_RGBA_TYPE, share, True);
    } else if (has_extension("GLX_ARB_create_context")) {
      context =
          X_CALL(glXCreateContextAttribsARB)(handle_, config_, share, True, attributes.data());
    }
    if (context == nullptr) return nullptr;
    if (X_CALL(glXIsDirect)(handle_, context) == False)
      throw Error("GLX is indirect here, and so has no shaders");
    const int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    surfaces_[context] = X_CALL(glXCreatePbuffer)(handle_, config_, size);
    return context;
  }

  bool make_current(ContextHandle context) override {
    const GLXPbuffer surface = context == nullptr ? None : surfaces_.at(context);
    return X_CALL(glXMakeContextCurrent)(handle_, surface, surface,
                                         static_cast<GLXContext>(context)) != False;
  }

  void destroy(ContextHandle context) override {
    X_CALL(glXDestroyContext)(handle_, static_cast<GLXContext>(context));
    X_CALL(glXDestroyPbuffer)(handle_, surfaces_.extract(context).mapped());
  }

  void terminate() override { X_CALL(XCloseDisplay)(handle_); }

 private:
  [[nodiscard]] bool has_extension(std::string_view name) const {
    const char* all = X_CALL(glXQueryExtensionsString)(handle_, DefaultScreen(handle_));
    return all != nullptr && std::ranges::count(split(all, ' '), name) > 0;
  }

  const Libraries& x_;
  ::Display* handle_;
  GLXFBConfig config_ = nullptr;
  std::map<ContextHandle, GLXPbuffer> surfaces_;
};

class GlxPlatform : public Platform {
 public:
  GlxPlatform(const Access& access, Journal& journal)
      : x_(access.library.empty() ? "libGL.so.1" : access.library, journal) {
    X_CALL(XInitThreads)();
    // A refused context is an X error too, which would end the process.
    X_CALL(XSetErrorHandler)([](::Display*, XErrorEvent*) { return 0; });
  }

  [[nodiscard]] int count() const override { return 1; }
  [[nodiscard]] DeviceFacts describe(int /*index*/) const override { return {}; }

  [[nodiscard]] std::unique_ptr<Display> open(int /*index*/) override {
    ::Display* handle = X_CALL(XOpenDisplay)(nullptr);
    // An X server resets itself when its last client leaves, and turns others away meanwhile.
    for (int tries = std::getenv("DISPLAY") == nullptr ? 0 : 20; handle == nullptr && tries > 0;
         --tries) {
      usleep(50'000);
      handle = X_CALL(XOpenDisplay)(nullptr);
    }
    if (handle == nullptr)
      throw Error(
          "GLX needs an X server, and DISPLAY names none that answers; xvfb-run starts one");
    return std::make_unique<GlxDisplay>(x_, handle);
  }

 private:
  Libraries x_;
};

}  // namespace

std::unique_ptr<Platform> load_platform(const Access& access, Journal& journal) {
  return std::make_unique<GlxPlatform>(access, journal);
}

}  // namespace infolog::glx
