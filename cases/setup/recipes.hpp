// Recipes that put an object of any kind in a known state.
#pragma once

#include "cases/setup/objects.hpp"

namespace infolog {

/// How the next `build` should go.
///
/// |               | shader           | program                  | pipeline              |
/// |---------------|------------------|--------------------------|-----------------------|
/// | success       | valid source     | a valid pair             | valid stages          |
/// | failure       | #error           | a shader that failed     | two samplers, one unit |
/// | other_failure | an unknown name  | a uniform of two types   | no stages             |
enum class Outcome { success, failure, other_failure };

/// Prepares the object so that its next build has this outcome. `word` goes into the source, and
/// for a failure into the mistake: equal words give equal source.
void arrange(Probe& probe, Object& object, Outcome outcome, const std::string& word);
/// Arranges and builds, with source that no cache has seen. Returns the word.
std::string rebuild(Probe& probe, Object& object, Outcome outcome);
Object built(Probe& probe, const Getter& getter, Outcome outcome, const Stage& stage = kVertex);

/// A valid source whose uniform `name` has different types in the vertex and fragment stages.
Text mismatch_source(const Glsl& glsl, const Text& name);

/// One of the context's core stages besides vertex and fragment. Skips the case if it has none.
const Stage& later_stage(const Probe& probe, unsigned choice);

Object valid_shader(Probe& probe, const Getter& getter, const Glsl& glsl);
/// A valid shader that cases share, to complete a program or as a control. None may change it.
Object stock_shader(Probe& probe, const Getter& getter, const Glsl& glsl);
/// Links the shader with valid shaders of the same version for the other stages that it needs.
Object link_with_partner(Probe& probe, const Object& shader, const Glsl& glsl);
/// Whether a new shader with this mistake compiles, as ES allows if the link then fails.
bool defers_error_to_link(Probe& probe, const Getter& getter, Outcome failure = Outcome::failure);

/// Makes a pipeline fail validation by relinking one of its stages as a non-separable program.
void fail_by_inseparable_stage(Probe& probe, const Object& pipeline);

/// A linked program with a 2D sampler and one of another type. `parts[0]` is its fragment shader.
Object sampler_program(Probe& probe, const Getter& getter, const SamplerKind& other = kSamplerCube,
                       bool in_two_stages = false);
/// The program has to be current.
void point_sampler(Probe& probe, const Object& program, const Text& sampler, int unit);
/// Points the samplers at one texture unit, or at two. Leaves the program current.
void set_sampler_conflict(Probe& probe, const Object& program, bool conflict);

/// An object whose log holds the compiler's messages for these lines: a shader, or a program from
/// glCreateShaderProgramv. Nothing if the getter has no such object.
std::optional<Object> compiled_from(Probe& probe, const Getter& getter, const Text& lines);
/// An object whose log should quote `message`. Nothing if the getter has no such object.
std::optional<Object> object_quoting(Probe& probe, const Getter& getter, const Text& message);

/// Loads a SPIR-V module for an empty vertex shader. Its one specialization constant has id 7.
void load_spirv(Probe& probe, const Object& shader);
void specialize(Probe& probe, const Object& shader, const Text& entry_point, GLuint constant = 7);

/// One of the driver's program binary formats, if it has any.
std::optional<Int> binary_format(Probe& probe);

struct Binary {
  Int format;
  Pointer data;
  Int size;
};
/// The binary of a linked program. Skips the case if the driver hands out none.
Binary binary_of(Probe& probe, const Object& program);
/// Zeros, in a format that the driver has.
Binary junk_binary(Probe& probe);
void load_shader_binary(Probe& probe, const Object& shader, const Binary& binary);
void load_binary(Probe& probe, const Object& program, const Binary& binary);

}  // namespace infolog
