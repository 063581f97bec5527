#include "cases/setup/getters.hpp"

#include <algorithm>

namespace infolog {
namespace {

constexpr Commands kCoreCommands{
    .create_shader = gl::CreateShader,
    .create_program = gl::CreateProgram,
    .source = gl::ShaderSource,
    .compile = gl::CompileShader,
    .link = gl::LinkProgram,
    .validate = gl::ValidateProgram,
    .use = gl::UseProgram,
    .delete_shader = gl::DeleteShader,
    .delete_program = gl::DeleteProgram,
    .attach = gl::AttachShader,
    .detach = gl::DetachShader,
    .uniform_location = gl::GetUniformLocation,
    .set_uniform = gl::Uniform1i,
};

constexpr Commands kArbCommands{
    .create_shader = gl::CreateShaderObjectARB,
    .create_program = gl::CreateProgramObjectARB,
    .source = {gl::ShaderSourceARB.name},  // Its type differs by one const.
    .compile = gl::CompileShaderARB,
    .link = gl::LinkProgramARB,
    .validate = gl::ValidateProgramARB,
    .use = gl::UseProgramObjectARB,
    .delete_shader = gl::DeleteObjectARB,
    .delete_program = gl::DeleteObjectARB,
    .attach = gl::AttachObjectARB,
    .detach = gl::DetachObjectARB,
    .uniform_location = gl::GetUniformLocationARB,
    .set_uniform = gl::Uniform1iARB,
};

constexpr Getter kGetters[] = {
    {kShader, "shader", Kind::shader, need::shaders, kCoreCommands, gl::GetShaderInfoLog,
     gl::GetShaderiv},
    {kProgram, "program", Kind::program, need::shaders, kCoreCommands, gl::GetProgramInfoLog,
     gl::GetProgramiv},
    {kPipeline, "pipeline", Kind::pipeline, need::pipelines, kCoreCommands,
     gl::GetProgramPipelineInfoLog, gl::GetProgramPipelineiv},
    {kPipelineExt, "pipeline", Kind::pipeline, need::pipelines_ext, kCoreCommands,
     gl::GetProgramPipelineInfoLogEXT, gl::GetProgramPipelineivEXT},
    {kArbShader, "arb", Kind::shader, need::arb_objects, kArbCommands, gl::GetInfoLogARB,
     gl::GetObjectParameterivARB},
    {kArbProgram, "arb", Kind::program, need::arb_objects, kArbCommands, gl::GetInfoLogARB,
     gl::GetObjectParameterivARB},
};

}  // namespace

std::span<const Getter> all_getters() { return kGetters; }

const Getter& getter_with(On id) { return *std::ranges::find(all_getters(), id, &Getter::id); }

const Getter& Getter::sibling(Kind other) const {
  return *std::ranges::find_if(kGetters, [&](const Getter& getter) {
    return getter.kind == other && (getter.is_arb() == is_arb() || other == Kind::pipeline);
  });
}

}  // namespace infolog
