#include "harness/results/dialect.hpp"

#include <re2/re2.h>

#include "harness/base/format.hpp"

namespace infolog {

Dialect dialect_for(std::string_view profile, const std::string& language) {
  static const RE2 kVersion(R"((\d)\.(\d))");
  int major = 0;
  int minor = 0;
  RE2::PartialMatch(language, kVersion, &major, &minor);
  if (profile == "es") return major >= 3 ? Dialect::essl_300 : Dialect::essl_100;
  return 10 * major + minor >= 33 ? Dialect::glsl_330 : Dialect::glsl_120;
}

int version_of(Dialect dialect) {
  constexpr int kVersions[] = {330, 120, 300, 100};
  return kVersions[static_cast<size_t>(dialect)];
}

std::optional<std::string> in_dialect(const std::string& source, Dialect dialect) {
  if (dialect == Dialect::essl_300) return source;
  std::string text = format("#version {}{}", version_of(dialect),
                            source.substr(std::min(source.find('\n'), source.size())));
  if (dialect == Dialect::glsl_330) return text;
  if (RE2::PartialMatch(text, R"(\b(flat|smooth)\b)")) return std::nullopt;
  if (dialect == Dialect::glsl_120) RE2::Replace(&text, "precision mediump float;", "");
  RE2::Replace(&text, "out vec4 colour;", "");
  RE2::GlobalReplace(&text, R"(\bcolour\b)", "gl_FragColor");
  RE2::GlobalReplace(&text, "(?m)^(in|out) ", "varying ");
  return text;
}

}  // namespace infolog
