#include "harness/gl/session.hpp"

namespace infolog::gl {
namespace {

constexpr int kAnyVersion = 0;

/// Newest first: a driver may give exactly the version asked for.
std::vector<int> versions_to_try(std::string_view profile) {
  if (profile == "es") return {32, 31, 30, 20};
  std::vector<int> versions = {46, 45, 44, 43, 42, 41, 40, 33, 32};
  if (profile == "compat") versions.push_back(kAnyVersion);
  return versions;
}

}  // namespace

Session::Session(Library& egl, Display display, const std::string& profile)
    : egl_(egl), display_(std::move(display)), profile_(profile) {
  egl.choose_client_api(profile == "es");
  Context context;
  std::string failure =
      format("no EGL config supports {}", profile == "es" ? "OpenGL ES" : "desktop OpenGL");
  for (const int version : versions_to_try(profile)) {
    if (!choose_config(version)) continue;
    requested_version_ = version;
    context = create(ContextKind::main, version);
    if (context.handle != EGL_NO_CONTEXT) break;
    failure = egl_.last_failure();
  }
  if (context.handle == EGL_NO_CONTEXT) throw Error("{}", failure);
  if (!bind(context)) throw Error("{}", egl_.last_failure());
  contexts_[ContextKind::main] = context;
  capabilities_ = read_capabilities(egl_);
  if (capabilities_.profile != profile) {
    release();
    destroy(ContextKind::main);
    throw Error("the context that came back is {}", capabilities_.profile);
  }
}

bool Session::has_extension(std::string_view name) const {
  return lists(EGL_CALL(egl_, eglQueryString)(display_.handle, EGL_EXTENSIONS), name);
}

bool Session::choose_config(int version) {
  EGLint api = EGL_OPENGL_BIT;
  if (profile_ == "es") {
    // An EGL that has no bit for ES 3 may still give such a context for an ES 2 config.
    const bool has_es3_bit = display_.version >= 15 || has_extension("EGL_KHR_create_context");
    api = version >= 30 && has_es3_bit ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_ES2_BIT;
  }
  // Without a surface there is no framebuffer, and glBegin and validation need one.
  for (const EGLint surface : {EGL_PBUFFER_BIT, 0}) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, surface, EGL_RENDERABLE_TYPE, api, EGL_NONE};
    EGLint count = 0;
    EGL_CALL(egl_, eglChooseConfig)(display_.handle, wanted, &config_, 1, &count);
    pbuffers_ = surface != 0;
    if (count > 0) return true;
  }
  return false;
}

std::vector<EGLint> Session::attributes_for(ContextKind kind) const {
  std::vector<EGLint> attributes;
  const auto add = [&](EGLint name, EGLint value) {
    attributes.insert(attributes.end(), {name, value});
  };
  if (profile_ != "es" && requested_version_ != kAnyVersion) {
    add(EGL_CONTEXT_OPENGL_PROFILE_MASK, profile_ == "core"
                                             ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                             : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
  }
  if (kind == ContextKind::debug) {
    has_extension("EGL_KHR_create_context")
        ? add(EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR)
        : add(EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE);
  }
  if (kind == ContextKind::no_error) add(EGL_CONTEXT_OPENGL_NO_ERROR_KHR, EGL_TRUE);
  if (kind == ContextKind::robust) {
    add(profile_ == "es" && has_extension("EGL_EXT_create_context_robustness")
            ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
            : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
        EGL_LOSE_CONTEXT_ON_RESET);
  }
  attributes.push_back(EGL_NONE);
  return attributes;
}

void Session::bind_api() {
  EGL_CALL(egl_, eglBindAPI)(profile_ == "es" ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
}

Session::Context Session::create(ContextKind kind, int version) {
  std::vector<EGLint> attributes = attributes_for(kind);
  // EGL 1.4 knows no minor version, so it is left out where it is 0.
  if (version % 10 != 0) {
    attributes.insert(attributes.begin(), {EGL_CONTEXT_MINOR_VERSION, version % 10});
  }
  if (version != kAnyVersion) {
    attributes.insert(attributes.begin(), {EGL_CONTEXT_MAJOR_VERSION, version / 10});
  }
  EGLContext share =
      kind == ContextKind::sharing ? contexts_.at(ContextKind::main).handle : nullptr;
  bind_api();
  Context context{
      EGL_CALL(egl_, eglCreateContext)(display_.handle, config_, share, attributes.data())};
  if (context.handle != EGL_NO_CONTEXT && pbuffers_) {
    const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    context.surface = EGL_CALL(egl_, eglCreatePbufferSurface)(display_.handle, config_, size);
  }
  return context;
}

bool Session::bind(const Context& context) {
  bind_api();  // The choice of API is per thread.
  return EGL_CALL(egl_, eglMakeCurrent)(display_.handle, context.surface, context.surface,
                                        context.handle) != EGL_FALSE;
}

/// EGL may accept the request for a special context, and give a plain one.
bool Session::is_granted(ContextKind kind) const {
  if (kind == ContextKind::debug) return read_capabilities(egl_).debug;
  if (kind != ContextKind::no_error) return true;
  return capabilities_.has_context_flags() ? read_capabilities(egl_).no_error
                                           : has_extension("EGL_KHR_create_context_no_error");
}

bool Session::make_current(ContextKind kind) {
  const bool is_new = !contexts_.contains(kind);
  if (is_new) {
    // A context can take 200 MB, so the main one has only one other beside it.
    if (contexts_.size() > 1) destroy(contexts_.rbegin()->first);
    contexts_[kind] = create(kind, requested_version_);
  }
  Context& context = contexts_[kind];
  bool granted = context.handle != EGL_NO_CONTEXT && bind(context);
  if (granted && is_new) granted = is_granted(kind);
  if (!granted) {
    release();
    destroy(std::exchange(context, {}));
  }
  return granted;
}

void Session::release() { bind({}); }

void Session::destroy(const Context& context) {
  if (context.handle != EGL_NO_CONTEXT) {
    EGL_CALL(egl_, eglDestroyContext)(display_.handle, context.handle);
  }
  if (context.surface != EGL_NO_SURFACE) {
    EGL_CALL(egl_, eglDestroySurface)(display_.handle, context.surface);
  }
}

void Session::destroy(ContextKind kind) {
  if (const auto node = contexts_.extract(kind)) destroy(node.mapped());
}

void Session::destroy_all() {
  release();
  while (!contexts_.empty()) destroy(contexts_.rbegin()->first);
}

void Session::replace_contexts() {
  destroy_all();
  if (!make_current(ContextKind::main))
    throw Error("the context was lost, and no new one was granted");
}

void Session::terminate() {
  destroy_all();
  EGL_CALL(egl_, eglTerminate)(display_.handle);
}

const Session::Entry& Session::entry(const char* name, const Promotion& promotion) {
  const auto [found, is_new] = entries_.try_emplace(name);
  if (is_new) {
    Entry& entry = found->second;
    entry.name = name;
    if (capabilities_.version < (capabilities_.es ? promotion.es : promotion.gl)) {
      entry.name += capabilities_.es ? promotion.es_suffix : promotion.gl_suffix;
    }
    entry.address = egl_.address(entry.name.c_str());
  }
  return found->second;
}

}  // namespace infolog::gl
