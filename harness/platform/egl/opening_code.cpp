// The EGL code of a reproducer. It uses nothing specific to one driver.
#include "harness/base/format.hpp"
#include "harness/platform/platform.hpp"

namespace infolog::egl {
namespace {

constexpr std::string_view kIncludes = R"(#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
)";

// Leaves `context` null if there is none to be had.
constexpr std::string_view kCreation = R"(  EGLDeviceEXT devices[16];
  EGLint device = getenv("DEVICE") ? atoi(getenv("DEVICE")) : 0, count = 0;
  if (PROC(eglQueryDevicesEXT)) PROC(eglQueryDevicesEXT)(16, devices, &count);
  {type}display = device >= count ? eglGetDisplay(EGL_DEFAULT_DISPLAY)
      : PROC(eglGetPlatformDisplayEXT)(EGL_PLATFORM_DEVICE_EXT, devices[device], NULL);
{fallback}  EGLint wanted[] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, {renderable},
      EGL_NONE}};
{config}  EGLContext context = NULL;
  if (eglInitialize(display, NULL, NULL) && eglChooseConfig(display, wanted, &config, 1, &count))
    for (int version = {newest}; version >= {oldest} && !context && eglBindAPI({api}); version--)
      context = eglCreateContext(display, config, {share}, (EGLint[]){{
          EGL_CONTEXT_MAJOR_VERSION, version / 10, EGL_CONTEXT_MINOR_VERSION, version % 10,
          {attributes}EGL_NONE}});
)";

constexpr std::string_view kMakingCurrent = R"(  EGLSurface surface =
      eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE});
)";

constexpr std::string_view kOtherApi = R"(
static EGLContext new_context_of_other_api(void) {{
  EGLint version[] = {{EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE}};
  if (!eglBindAPI({})) exit(2);
  EGLContext context = eglCreateContext(display, config, NULL, version);
  return context ? context : (exit(2), NULL);
}}
)";

constexpr std::string_view kNoContext =
    "fputs(\"There is no such context here.\\n\", stderr), exit(2);\n";

std::string attribute_for(ContextKind kind, bool es) {
  switch (kind) {
    case ContextKind::debug: return "EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE";
    case ContextKind::no_error: return "EGL_CONTEXT_OPENGL_NO_ERROR_KHR, EGL_TRUE";
    case ContextKind::forward_compatible: return "EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE, EGL_TRUE";
    case ContextKind::robust:
      return format("EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY{}, EGL_LOSE_CONTEXT_ON_RESET",
                    es ? "_EXT" : "");
    default: return "";
  }
}

std::string fallback_to(const Access& access) {
  if (access.platform == 0) return "";
  std::string attributes;
  for (const int64_t number : access.attributes) attributes += format("0x{:X}, ", number);
  return format(
      "  if (!eglInitialize(display, NULL, NULL) && PROC(eglGetPlatformDisplayEXT))\n"
      "    display = PROC(eglGetPlatformDisplayEXT)(0x{:X}, NULL,\n        "
      "(EGLint[]){{{}EGL_NONE}});\n",
      access.platform, attributes);
}

}  // namespace

OpeningCode opening_code(const Access& access, std::string_view profile,
                         const std::set<ContextKind>& kinds, bool switches_context) {
  const bool es = profile == "es";
  const char* api = es ? "EGL_OPENGL_ES_API" : "EGL_OPENGL_API";
  constexpr std::string_view kNextLine = ",\n          ";
  std::string attributes;
  if (!es)
    attributes = format("EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_{}_PROFILE_BIT",
                        profile == "core" ? "CORE" : "COMPATIBILITY");
  const std::string special =
      switches_context ? "name, value"
                       : attribute_for(kinds.empty() ? ContextKind::main : *kinds.begin(), es);
  if (!special.empty()) attributes += (attributes.empty() ? "" : std::string(kNextLine)) + special;
  const std::string creation =
      format(fmt::runtime(kCreation), fmt::arg("type", switches_context ? "" : "EGLDisplay "),
             fmt::arg("fallback", fallback_to(access)),
             fmt::arg("renderable", es ? "EGL_OPENGL_ES2_BIT" : "EGL_OPENGL_BIT"),
             fmt::arg("config", switches_context ? "" : "  EGLConfig config = NULL;\n"),
             fmt::arg("newest", es ? 32 : 46), fmt::arg("oldest", profile == "core" ? 32 : 20),
             fmt::arg("api", api), fmt::arg("share", switches_context ? "share" : "NULL"),
             fmt::arg("attributes", attributes.empty() ? "" : attributes + ", "));

  OpeningCode code{.libraries = "-lEGL",
                   .includes = std::string(kIncludes),
                   .get_proc_address = "eglGetProcAddress",
                   .destroy_context =
                       "#define destroy_context(context) eglDestroyContext(display, context)\n\n"};
  if (!switches_context) {
    code.functions = format(
        "static void open_context(void) {{\n{}{}  if (!context || !eglMakeCurrent(display, "
        "surface, surface, context))\n    {}}}\n",
        creation, kMakingCurrent, kNoContext);
    return code;
  }
  std::vector<std::string> variables;

  for (const ContextKind kind : kinds) {
    const std::string attribute = attribute_for(kind, es);
    variables.push_back(format("{}_context", name_of(kind)));
    code.new_context[kind] =
        format("new_context({}, {})", kind == ContextKind::sharing ? "main_context" : "NULL",
               attribute.empty() ? "EGL_NONE, 0" : attribute);
  }
  code.functions = format(R"(static EGLDisplay display;
static EGLConfig config;
static EGLContext {};

static EGLContext new_context(EGLContext share, EGLint name, EGLint value) {{
{}  if (!context) {}  return context;
}}

static void use_context(EGLContext context) {{
  EGLSurface surface = !context ? NULL :
      eglCreatePbufferSurface(display, config, (EGLint[]){{EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE}});
  eglBindAPI({});
  if (!eglMakeCurrent(display, surface, surface, context)) exit(2);
}}
)",
                          join(variables, ", "), creation, kNoContext, api);
  if (kinds.contains(ContextKind::other_api)) {
    code.new_context[ContextKind::other_api] = "new_context_of_other_api()";
    code.functions += format(fmt::runtime(kOtherApi), es ? "EGL_OPENGL_API" : "EGL_OPENGL_ES_API");
  }
  return code;
}

}  // namespace infolog::egl
