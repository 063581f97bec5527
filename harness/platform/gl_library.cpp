#include "harness/platform/gl_library.hpp"

#include <dlfcn.h>

#include "harness/base/error.hpp"

namespace infolog {
namespace {

class LayeredDisplay : public Display {
 public:
  LayeredDisplay(std::unique_ptr<Display> below, void* library, bool translates_to_es)
      : below_(std::move(below)),
        library_(library),
        get_proc_address_(
            reinterpret_cast<void* (*)(const char*)>(dlsym(library, "glXGetProcAddress"))),
        translates_to_es_(translates_to_es) {}

  [[nodiscard]] std::string name() const override { return below_->name(); }
  [[nodiscard]] Access access() const override { return below_->access(); }

  ContextHandle create_context(const ContextRequest& request) override {
    if (request.kind == ContextKind::other_api) return nullptr;  // The library has only one.
    if (!translates_to_es_) return below_->create_context(request);
    // The layer is not told of these contexts, so it would take them all for one.
    if (request.kind != ContextKind::main) return nullptr;
    return below_->create_context({.profile = "es", .version = 20});
  }
  bool make_current(ContextHandle context) override { return below_->make_current(context); }
  void destroy(ContextHandle context) override { below_->destroy(context); }
  void terminate() override { below_->terminate(); }

  [[nodiscard]] void* address(const char* name) const override {
    if (get_proc_address_ != nullptr) return get_proc_address_(name);
    // An ES library need not export the functions of its extensions.
    void* exported = dlsym(library_, name);
    return exported != nullptr || translates_to_es_ ? exported : below_->address(name);
  }
  [[nodiscard]] bool has_no_error_contexts() const override {
    return below_->has_no_error_contexts();
  }
  [[nodiscard]] std::string last_failure() const override { return below_->last_failure(); }

 private:
  std::unique_ptr<Display> below_;
  void* library_;
  void* (*get_proc_address_)(const char*);
  bool translates_to_es_;
};

class LayeredPlatform : public Platform {
 public:
  LayeredPlatform(std::unique_ptr<Platform> below, Access access, Journal& journal)
      : below_(std::move(below)), access_(std::move(access)), journal_(journal) {}

  [[nodiscard]] int count() const override { return below_->count(); }
  [[nodiscard]] DeviceFacts describe(int index) const override { return below_->describe(index); }

  [[nodiscard]] std::unique_ptr<Display> open(int index) override {
    journal_.enter("dlopen");
    void* library = dlopen(access_.gl_library.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (library == nullptr) throw Error("cannot load the GL library: {}", dlerror());
    return std::make_unique<LayeredDisplay>(below_->open(index), library, access_.translates_to_es);
  }

 private:
  std::unique_ptr<Platform> below_;
  Access access_;
  Journal& journal_;
};

}  // namespace

std::unique_ptr<Platform> with_gl_library(std::unique_ptr<Platform> platform, const Access& access,
                                          Journal& journal) {
  return std::make_unique<LayeredPlatform>(std::move(platform), access, journal);
}

void look_in_gl_library(OpeningCode& code) {
  code.includes += "#include <dlfcn.h>\n";
  // A layer may try out a context of its own as it loads, and leave none current. So it loads
  // first.
  code.lookup += format(R"(static void *library;
__attribute__((constructor)) static void load(void) {{
  if (getenv("GL_LIBRARY")) library = dlopen(getenv("GL_LIBRARY"), RTLD_LAZY);
}}
static void *find(const char *name) {{
  void *gl = name[0] == 'g' && name[2] != 'X' ? library : NULL;
  void *(*own)(const char *) = gl ? dlsym(gl, "glXGetProcAddress") : NULL;
  void *found = own ? own(name) : gl ? dlsym(gl, name) : NULL;
  return found || own ? found : (void *){}((const void *)name);
}}
)",
                        code.get_proc_address);
  code.get_proc_address = "find";
}

}  // namespace infolog
