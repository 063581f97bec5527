#include "harness/platform/platform.hpp"

#include "harness/platform/gl_library.hpp"

namespace infolog {

std::unique_ptr<Platform> load_platform(const Access& access, Journal& journal) {
  std::unique_ptr<Platform> platform = access.window_system == WindowSystem::glx
                                           ? glx::load_platform(access, journal)
                                           : egl::load_platform(access, journal);
  return access.gl_library.empty() ? std::move(platform)
                                   : with_gl_library(std::move(platform), access, journal);
}

OpeningCode opening_code(const Access& access, std::string_view profile,
                         const std::set<ContextKind>& kinds, bool switches_context) {
  if (access.translates_to_es) profile = "es";
  OpeningCode code = access.window_system == WindowSystem::glx
                         ? glx::opening_code(profile, kinds, switches_context)
                         : egl::opening_code(access, profile, kinds, switches_context);
  if (!access.gl_library.empty()) look_in_gl_library(code);
  return code;
}

}  // namespace infolog
