// The built-in mistakes are written in ESSL 3.00, and adapted line by line to other targets.
#pragma once

#include "harness/results/results.hpp"

namespace infolog {

enum class Dialect { glsl_330, glsl_120, essl_300, essl_100 };

/// `language` is the context's GL_SHADING_LANGUAGE_VERSION.
Dialect dialect_for(std::string_view profile, const std::string& language);
/// 330, 120, 300 or 100.
int version_of(Dialect dialect);
/// Nothing if the dialect cannot express the shader.
std::optional<std::string> in_dialect(const std::string& source, Dialect dialect);

}  // namespace infolog
