// The four log getters, each with the commands that make and change the objects it reads.
#pragma once

#include <span>

#include "cases/setup/needs.hpp"
#include "harness/gl/functions.hpp"

namespace infolog {

enum class Kind { shader, program, pipeline };

/// Core GL or ARB_shader_objects. The extension does not promise that its handles are core names,
/// so an object is only ever handled through the commands that made it.
struct Commands {
  gl::Function<GLuint(GLenum)> create_shader;
  gl::Function<GLuint()> create_program;
  gl::Function<void(GLuint, GLsizei, const GLchar* const*, const GLint*)> source;
  gl::Function<void(GLuint)> compile, link, validate, use, delete_shader, delete_program;
  gl::Function<void(GLuint, GLuint)> attach, detach;
  gl::Function<GLint(GLuint, const GLchar*)> uniform_location;
  gl::Function<void(GLint, GLint)> set_uniform;
};

/// A set of getters.
enum On : unsigned {
  kShader = 1,
  kProgram = 2,
  kPipeline = 4,
  kPipelineExt = 8,
  kArbShader = 16,
  kArbProgram = 32,
  kShaders = kShader | kArbShader,
  kPrograms = kProgram | kArbProgram,
  kPipelines = kPipeline | kPipelineExt,
  kArb = kArbShader | kArbProgram,
  kCore = kShader | kProgram,
  kCompiled = kShaders | kPrograms,
  kEvery = kCompiled | kPipelines,
};

struct Getter {
  On id;
  std::string_view subject;  ///< The first part of a case id. Two getters may share one.
  Kind kind;
  const gl::Need& need;
  const Commands& commands;
  gl::Function<void(GLuint, GLsizei, GLsizei*, GLchar*)> log;
  gl::Function<void(GLuint, GLenum, GLint*)> query;

  [[nodiscard]] bool is_arb() const { return (id & kArb) != 0; }
  /// The getter for another kind of object made with the same commands.
  [[nodiscard]] const Getter& sibling(Kind other) const;
};

std::span<const Getter> all_getters();
const Getter& getter_with(On id);

/// The program getter for a shader getter, and the other way round.
inline const Getter& other_getter(const Getter& getter) {
  return getter.sibling(getter.kind == Kind::shader ? Kind::program : Kind::shader);
}

}  // namespace infolog
