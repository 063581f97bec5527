#include "cases/setup/glsl.hpp"

#include <algorithm>
#include <cstring>

namespace infolog {
namespace {

/// The language version that comes with the context's version.
int language_of(const gl::Capabilities& context) {
  if (context.es) return context.version >= 30 ? 10 * context.version : 100;
  if (context.version >= 33) return 10 * context.version;
  if (context.version >= 30) return 130 + 10 * (context.version - 30);
  return context.version >= 21 ? 120 : 110;
}

}  // namespace

const Stage& stage_named(std::string_view name) {
  const Stage* found = std::ranges::find(kStages, name, &Stage::name);
  if (found == std::end(kStages)) throw Error("there is no {} stage", name);
  return *found;
}

Glsl::Glsl(const gl::Capabilities& context, const Stage& stage)
    : stage_(&stage), es_(context.es), newest_(language_of(context)), version_(newest_) {
  if (context.has_in_core(stage.need)) {
    const int with_stage = 10 * (es_ ? stage.need.es : stage.need.gl);
    version_ = std::min(newest_, std::max(es_ ? 310 : 330, with_stage));
    if (!is_promised_by(context)) version_ = newest_;
  } else {
    extension_ = context.extension_for(stage.need);
  }
}

Glsl Glsl::in_version(int version) const {
  Glsl other = *this;
  other.version_ = version;
  return other;
}

bool Glsl::is_promised_by(const gl::Capabilities& context) const {
  int oldest = newest_;
  if (es_) {
    oldest = 100;
  } else if (context.version >= 43 && context.profile == "compat") {
    oldest = 110;
  } else if (context.version >= 42 || context.version == 32) {
    oldest = 140;
  }
  return version_ >= oldest && version_ <= newest_;
}

std::string Glsl::header() const {
  std::string lines = format("#version {}{}\n", version_, es_ && version_ > 100 ? " es" : "");
  if (!extension_.empty()) lines += format("#extension {} : require\n", extension_);
  return lines;
}

std::string Glsl::main(std::string_view statements) const {
  // Before GLSL 1.40 a vertex shader must write gl_Position. Later versions leave it out, because a
  // separable program would have to redeclare gl_PerVertex for it.
  const bool needs_position = stage_ == &kVertex && version_ < 140;
  return format("{}void main() {{ {}{}}}\n", stage_->layout, statements,
                needs_position ? "gl_Position = vec4(0.0); " : "");
}

std::string Glsl::shader(std::string_view lines, std::string_view statements) const {
  return header().append(lines) + main(statements);
}

std::string declaration_of(std::string_view word) {
  return format("const bool {} = true;\n", word);
}

std::string warning_source(const Glsl& glsl, std::string_view word, std::string_view behaviour) {
  return glsl.shader(format("#extension GL_{} : {}\n{}", word, behaviour, declaration_of(word)));
}

std::string sampling_source(const Glsl& glsl, std::string_view word,
                            const std::vector<SamplerKind>& samplers) {
  const bool old = glsl.version() < 130;
  const bool is_vertex = &glsl.stage() == &kVertex;
  std::string lines = declaration_of(word) + (old || is_vertex ? "" : "out mediump vec4 colour;\n");
  std::vector<std::string> terms;
  for (const auto& [type, coordinates] : samplers) {
    const char* name = type == kSampler2D.type ? "flat_map" : "other_map";
    lines += format("uniform {}{} {};\n", glsl.es() ? "lowp " : "", type, name);
    terms.push_back(format("texture{}({}, {}(0))", old ? type.substr(std::strlen("sampler")) : "",
                           name, coordinates));
  }
  return format("{}{}void main() {{ {} = vec4({}); }}\n", glsl.header(), lines,
                is_vertex ? "gl_Position"
                : old     ? "gl_FragColor"
                          : "colour",
                join(terms, " + "));
}

}  // namespace infolog
