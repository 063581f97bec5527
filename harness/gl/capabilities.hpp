#pragma once

#include <array>
#include <set>
#include <string>

#include "harness/base/error.hpp"
#include "harness/platform/platform.hpp"

namespace infolog::gl {

/// A version that no context has.
inline constexpr int kNever = 1000;

struct Capabilities;

/// Something a case needs: core from a version (45 is 4.5), or given by an extension.
struct Need {
  std::string_view what;
  int gl = kNever;
  int es = kNever;
  std::array<std::string_view, 2> gl_extensions{};
  std::array<std::string_view, 2> es_extensions{};
  /// A further condition, where versions and extensions cannot say it.
  bool (*extra_condition)(const Capabilities&) = nullptr;
};

/// What the current context really is, whatever was asked for.
struct Capabilities {
  std::string vendor;
  std::string renderer;
  std::string version_text;
  std::string language_text;
  bool es = false;
  int version = 0;
  int language = 0;
  std::string profile;
  bool debug = false;
  bool no_error = false;
  bool compiler = true;
  std::set<std::string, std::less<>> extensions;

  [[nodiscard]] bool has(std::string_view extension) const {
    return extensions.contains(extension);
  }
  [[nodiscard]] bool has_context_flags() const { return version >= (es ? 32 : 30); }
  [[nodiscard]] bool has_in_core(const Need& need) const {
    return version >= (es ? need.es : need.gl);
  }
  /// The first of the need's extensions that the context has, or nothing.
  [[nodiscard]] std::string_view extension_for(const Need& need) const;
  [[nodiscard]] bool meets(const Need& need) const;
};

/// Queries the current context. Throws Error if it has no GL_VERSION.
Capabilities read_capabilities(const Display& display, Journal& journal);

}  // namespace infolog::gl
