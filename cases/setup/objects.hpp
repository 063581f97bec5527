// Shaders, programs and pipelines, and single GL commands on them. Nothing here checks a rule.
#pragma once

#include "cases/setup/getters.hpp"
#include "cases/setup/glsl.hpp"
#include "harness/probe/probe.hpp"

namespace infolog {

/// An object name, and the getter to use on it. The name need not be valid.
struct Object {
  const Getter* getter;
  Int name;
  const Stage* stage = &kVertex;  ///< Only for a shader.
  /// A program's shaders, or a pipeline's programs. All but a program's first shader may be shared
  /// with other cases, and must then not be changed.
  std::vector<Int> parts{};

  [[nodiscard]] Kind kind() const { return getter->kind; }
  [[nodiscard]] Object renamed(Int other) const { return {getter, std::move(other)}; }
};

/// A new object, deleted when the case ends.
Object create(Probe& probe, const Getter& getter, const Stage& stage = kVertex);
/// A pipeline name that was never bound, and so is not an object yet.
Object reserve_pipeline(
    Probe& probe, const Getter& getter,
    const gl::Function<void(GLsizei, GLuint*)>& command = gl::GenProgramPipelines);
/// A program from glCreateShaderProgramv.
Object create_separable(Probe& probe, const Getter& getter, const Stage& stage,
                        const std::vector<Text>& source);
/// Binds a new buffer object until the case ends. Its name is generated unless one is given.
Int bind_new_buffer(Probe& probe, GLenum target, const std::optional<Int>& name = {});
void destroy(Probe& probe, const Object& object);

void set_source(Probe& probe, const Object& shader, const std::vector<Text>& source);
void set_separable(Probe& probe, const Object& program, bool is_separable);
void attach(Probe& probe, Object& program, const Object& shader);
void detach_all(Probe& probe, Object& program);
/// Makes a program current, or binds a pipeline, until `unuse` or the end of the case.
void use(Probe& probe, const Object& object);
void unuse(Probe& probe, const Object& object);

/// The command that writes the object's log: compile, link, or validation of a pipeline.
void build(Probe& probe, const Object& object);
void validate(Probe& probe, const Object& object);

/// A shader of `getter`'s family, given this source and compiled.
Object compile(Probe& probe, const Getter& getter, const Stage& stage,
               const std::vector<Text>& source);
/// A program of `getter`'s family, linked from these shaders.
Object link(Probe& probe, const Getter& getter, const std::vector<Object>& shaders);

/// The state query that tells how `build` went.
GLenum status_name(Kind kind);
Captured query(Probe& probe, const Object& object, GLenum name);
/// INFO_LOG_LENGTH through the float query of ARB_shader_objects.
Captured query_float_length(Probe& probe, const Object& object);
Int status(Probe& probe, const Object& object);
Int integer(Probe& probe, GLenum name);
/// glIsShader or glIsProgram.
Int exists(Probe& probe, const Object& object);

enum class Length {
  wanted,
  null,
  primed,  ///< Like `wanted`, but the variable starts as 2, to catch a driver that reads it.
};
/// One call of the log getter, with `size` as bufSize.
Captured get_log(Probe& probe, const Object& object, const Outputs& outputs, const Int& size,
                 Length length = Length::wanted);

}  // namespace infolog
