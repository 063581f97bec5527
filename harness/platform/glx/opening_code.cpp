// The GLX code of a reproducer. It uses nothing specific to one driver.
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "harness/platform/platform.hpp"

namespace infolog::glx {
namespace {

constexpr std::string_view kFunctions = R"(static Display *display;
static GLXFBConfig *configs;
{variables}
static int go_on(Display *from, XErrorEvent *error) {{ return 0; }}

static GLXContext new_context(GLXContext share, int name, int value) {{
  int count, wanted[] = {{GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None}};
  if (!display && XInitThreads() && (display = XOpenDisplay(NULL)))
    configs = glXChooseFBConfig(display, DefaultScreen(display), wanted, &count);
  XSetErrorHandler(go_on);
  GLXContext context = NULL;
  for (int version = {newest}; version >= {oldest} && configs && !context; version--)
    context = PROC(glXCreateContextAttribsARB)(display, *configs, share, True, (int[]){{
        GLX_CONTEXT_MAJOR_VERSION_ARB, version / 10, GLX_CONTEXT_MINOR_VERSION_ARB, version % 10,
        GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_{profile}, name, value, None}});
  if (!context) fputs("There is no such context here.\n", stderr), exit(2);
  return context;
}}

static void use_context(GLXContext context) {{
  GLXPbuffer surface = !context ? None : glXCreatePbuffer(display, *configs,
      (int[]){{GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None}});
  if (!glXMakeContextCurrent(display, surface, surface, context)) exit(2);
}}
)";

std::string call_for(ContextKind kind, bool es) {
  const auto with = [](std::string_view attribute) {
    return format("new_context(NULL,\n      {})", attribute);
  };
  switch (kind) {
    case ContextKind::sharing: return "new_context(main_context, None, 0)";
    case ContextKind::debug: return with("GLX_CONTEXT_FLAGS_ARB, GLX_CONTEXT_DEBUG_BIT_ARB");
    case ContextKind::no_error: return with("GLX_CONTEXT_OPENGL_NO_ERROR_ARB, True");
    case ContextKind::forward_compatible:
      return with("GLX_CONTEXT_FLAGS_ARB, GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB");
    case ContextKind::robust:
      return with("GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB, GLX_LOSE_CONTEXT_ON_RESET_ARB");
    case ContextKind::other_api:
      return with(format("GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_{}",
                         es ? "COMPATIBILITY_PROFILE_BIT_ARB" : "ES2_PROFILE_BIT_EXT"));
    default: return "new_context(NULL, None, 0)";
  }
}

}  // namespace

OpeningCode opening_code(std::string_view profile, const std::set<ContextKind>& kinds,
                         bool switches_context) {
  OpeningCode code{
      .libraries = "-lGL -lX11",
      .includes = "#define GLX_GLXEXT_PROTOTYPES\n#include <GL/glx.h>\n",
      .get_proc_address = "address_of",
      .lookup = "#define address_of(name) glXGetProcAddressARB((const GLubyte *)name)\n",
      .destroy_context =
          "#define destroy_context(context) glXDestroyContext(display, context)\n\n"};
  std::vector<std::string> variables;
  if (switches_context) {
    for (const ContextKind kind : kinds) {
      variables.push_back(format("{}_context", name_of(kind)));
      code.new_context[kind] = call_for(kind, profile == "es");
    }
  }
  code.functions = format(
      fmt::runtime(kFunctions),
      fmt::arg("variables",
               variables.empty() ? "" : format("static GLXContext {};\n", join(variables, ", "))),
      fmt::arg("newest", profile == "es" ? 32 : 46),
      fmt::arg("oldest", profile == "core" ? 32 : 20),
      fmt::arg("profile", profile == "es"     ? "ES2_PROFILE_BIT_EXT"
                          : profile == "core" ? "CORE_PROFILE_BIT_ARB"
                                              : "COMPATIBILITY_PROFILE_BIT_ARB"));
  if (!switches_context) {
    const bool is_plain = kinds.empty() || *kinds.begin() == ContextKind::sharing;
    code.functions += format(
        "\n#define open_context() use_context({})\n",
        join(split(call_for(is_plain ? ContextKind::main : *kinds.begin(), profile == "es"), '\n'),
             " \\\n"));
  }
  return code;
}

}  // namespace infolog::glx
