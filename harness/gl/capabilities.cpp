#include "harness/gl/capabilities.hpp"

#include <charconv>
#include <cstdlib>

#include "harness/base/text.hpp"
#include "harness/gl/functions.hpp"

namespace infolog::gl {
namespace {

constexpr int kMostExtensions = 10000;

/// The first "major.minor" in the text, as major * scale + minor.
int version_in(std::string_view text, int scale) {
  const size_t start = text.find_first_of("0123456789");
  if (start == std::string_view::npos) return 0;
  const char* end = text.data() + text.size();
  short major = 0;
  short minor = 0;
  const char* dot = std::from_chars(text.data() + start, end, major).ptr;
  if (dot == end) return 0;
  const bool one_digit = std::from_chars(dot + 1, end, minor).ptr == dot + 2;
  return major * scale + (one_digit ? minor * scale / 10 : minor);
}

std::string text_of(const GLubyte* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

struct Driver {
  const Display& display;
  Journal& journal;
};

/// Looks up a function and names it in the journal, so that a crash in it can be reported.
template <class Signature>
Signature* entry(const Driver& driver, const Function<Signature>& function) {
  void* address = driver.display.address(function.name);
  if (address == nullptr) throw Error("the driver has no {}", function.name);
  driver.journal.enter(function.name);
  return reinterpret_cast<Signature*>(address);
}

GLint integer(const Driver& driver, GLenum name, GLint otherwise = 0) {
  entry(driver, GetIntegerv)(name, &otherwise);
  return otherwise;
}

void read_extensions(const Driver& driver, Capabilities& found) {
  if (found.version < 30) {
    const std::string all = text_of(entry(driver, GetString)(GL_EXTENSIONS));
    for (const std::string_view name : split(all, ' ')) found.extensions.emplace(name);
  } else {
    const GLint count = std::min(integer(driver, GL_NUM_EXTENSIONS), kMostExtensions);
    const auto get = entry(driver, GetStringi);
    for (GLint i = 0; i < count; ++i) found.extensions.insert(text_of(get(GL_EXTENSIONS, i)));
  }
  found.extensions.erase("");
}

std::string profile_of(const Driver& driver, const Capabilities& found, GLint flags) {
  if (found.es) return "es";
  bool compat = (flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) == 0;
  if (found.version == 31) compat &= found.has("GL_ARB_compatibility");
  if (found.version > 31) {
    compat &=
        (integer(driver, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT) != 0;
  }
  return compat ? "compat" : "core";
}

/// A context too old for GL_CONTEXT_FLAGS cannot say that it is no-error, so check Mesa's variable.
bool no_error_is_forced() {
  const char* value = std::getenv("MESA_NO_ERROR");
  return value != nullptr && matches_any({"1", "true", "t", "yes", "y"}, value);
}

}  // namespace

std::string_view Capabilities::extension_for(const Need& need) const {
  for (const std::string_view name : es ? need.es_extensions : need.gl_extensions) {
    if (has(name)) return name;
  }
  return {};
}

bool Capabilities::meets(const Need& need) const {
  return (has_in_core(need) || !extension_for(need).empty()) &&
         (need.extra_condition == nullptr || need.extra_condition(*this));
}

Capabilities read_capabilities(const Display& display, Journal& journal) {
  const Driver driver{display, journal};
  const auto string = [&](GLenum name) { return text_of(entry(driver, GetString)(name)); };
  Capabilities found{.vendor = string(GL_VENDOR),
                     .renderer = string(GL_RENDERER),
                     .version_text = string(GL_VERSION),
                     .language_text = string(GL_SHADING_LANGUAGE_VERSION)};
  found.es = found.version_text.starts_with("OpenGL ES");
  found.version = version_in(found.version_text, 10);
  found.language = version_in(found.language_text, 100);
  if (found.version == 0) throw Error("the context has no GL_VERSION");
  read_extensions(driver, found);
  const bool has_flags = found.has_context_flags();
  const GLint flags = has_flags ? integer(driver, GL_CONTEXT_FLAGS) : 0;
  found.profile = profile_of(driver, found, flags);
  found.no_error = has_flags ? (flags & GL_CONTEXT_FLAG_NO_ERROR_BIT) != 0 : no_error_is_forced();
  // Debug output starts enabled in a debug context, and only there.
  found.debug = has_flags ? (flags & GL_CONTEXT_FLAG_DEBUG_BIT) != 0
                          : found.has("GL_KHR_debug") && integer(driver, GL_DEBUG_OUTPUT) != 0;
  if (found.es && found.version < 30) found.compiler = integer(driver, GL_SHADER_COMPILER, 1) != 0;
  return found;
}

}  // namespace infolog::gl
