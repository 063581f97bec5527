// Shader source that suits the context at hand.
#pragma once

#include <vector>

#include "cases/setup/needs.hpp"
#include "harness/gl/functions.hpp"

namespace infolog {

struct Stage {
  std::string_view name;
  GLenum type;
  const gl::Need& need;
  std::string_view layout;  ///< What a shader of this stage must declare.

  /// Whether this is the vertex or the fragment stage, which every version has.
  [[nodiscard]] bool is_vertex_or_fragment() const {
    return type == GL_VERTEX_SHADER || type == GL_FRAGMENT_SHADER;
  }
};

inline constexpr gl::Need kAnyContext{"", 0, 0};
inline constexpr Stage kStages[] = {
    {"vertex", GL_VERTEX_SHADER, kAnyContext, ""},
    {"fragment", GL_FRAGMENT_SHADER, kAnyContext, ""},
    {"geometry", GL_GEOMETRY_SHADER, need::geometry,
     "layout(points) in; layout(points, max_vertices = 1) out; "},
    {"tess_control", GL_TESS_CONTROL_SHADER, need::tessellation, "layout(vertices = 1) out; "},
    {"tess_evaluation", GL_TESS_EVALUATION_SHADER, need::tessellation, "layout(triangles) in; "},
    {"compute", GL_COMPUTE_SHADER, need::compute, "layout(local_size_x = 1) in; "},
    {"task", GL_TASK_SHADER_NV, need::mesh, "layout(local_size_x = 1) in; "},
    {"mesh", GL_MESH_SHADER_NV, need::mesh,
     "layout(local_size_x = 1) in; layout(points, max_vertices = 1, max_primitives = 1) out; "},
};
inline constexpr const Stage& kVertex = kStages[0];
inline constexpr const Stage& kFragment = kStages[1];

const Stage& stage_named(std::string_view name);

/// One stage in one version of the language.
class Glsl {
 public:
  /// The usual version: one that the context is sure to have, and that has the stage.
  explicit Glsl(const gl::Capabilities& context, const Stage& stage = kVertex);

  [[nodiscard]] Glsl in_version(int version) const;
  [[nodiscard]] const Stage& stage() const { return *stage_; }
  [[nodiscard]] int version() const { return version_; }
  /// The latest version that the context is sure to have.
  [[nodiscard]] int newest() const { return newest_; }
  [[nodiscard]] bool es() const { return es_; }
  /// Whether the specification of this context guarantees this version of the language.
  [[nodiscard]] bool is_promised_by(const gl::Capabilities& context) const;

  /// The #version line, and an #extension line if the stage needs one.
  [[nodiscard]] std::string header() const;
  /// One line that completes a valid shader, with `statements` in its main function.
  [[nodiscard]] std::string main(std::string_view statements = "") const;
  /// A valid shader around `lines`, which start right after the header.
  [[nodiscard]] std::string shader(std::string_view lines, std::string_view statements = "") const;

 private:
  const Stage* stage_;
  bool es_;
  int newest_;
  int version_;
  std::string_view extension_;
};

/// A line that makes a source unlike any other, even after preprocessing.
std::string declaration_of(std::string_view word);

/// A valid shader that should earn a warning, for it names an extension that does not exist.
std::string warning_source(const Glsl& glsl, std::string_view word,
                           std::string_view behaviour = "warn");

struct SamplerKind {
  std::string_view type;
  std::string_view coordinates;
};
inline constexpr SamplerKind kSampler2D{"sampler2D", "vec2"};
inline constexpr SamplerKind kSamplerCube{"samplerCube", "vec3"};

/// A vertex or fragment shader in which these samplers are active. One of kind kSampler2D is
/// called `flat_map`, and any other `other_map`.
std::string sampling_source(const Glsl& glsl, std::string_view word,
                            const std::vector<SamplerKind>& samplers);

}  // namespace infolog
