// The GL entry points that the suite calls. The GL headers supply only their types.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>

#include <string_view>

namespace infolog::gl {

/// The suffix that a function carries in a context older than the one that made it core.
struct Promotion {
  int gl = 0;
  int es = 0;
  const char* gl_suffix = "";
  const char* es_suffix = "";
};

template <class Signature>
struct Function {
  const char* name = nullptr;
  Promotion promotion{};
};

inline constexpr Promotion kFromPipelines{41, 31, "", "EXT"};
inline constexpr Promotion kFromBinaries{41, 30, "", "OES"};
inline constexpr Promotion kFromDebug{43, 32, "", "KHR"};
inline constexpr Promotion kFromRobustness{45, 32, "", "KHR"};
inline constexpr Promotion kFromSpirv{46, 0, "ARB", ""};
inline constexpr Promotion kFromParameters{41, 30, "", "EXT"};

// clang-format off
#define INFOLOG_GL_FUNCTIONS(X) \
  X(Begin) \
  X(BeginTransformFeedback) \
  X(BindBuffer) \
  X(BindBufferBase) \
  X(BufferData) \
  X(CallList) \
  X(DeleteBuffers) \
  X(DeleteLists) \
  X(Enable) \
  X(End) \
  X(EndList) \
  X(EndTransformFeedback) \
  X(Finish) \
  X(Flush) \
  X(GenBuffers) \
  X(GenLists) \
  X(GetError) \
  X(GetIntegerv) \
  X(GetString) \
  X(GetStringi) \
  X(NewList) \
  X(AttachShader) \
  X(CompileShader) \
  X(CreateProgram) \
  X(CreateShader) \
  X(DeleteProgram) \
  X(DeleteShader) \
  X(DetachShader) \
  X(GetProgramInfoLog) \
  X(GetProgramiv) \
  X(GetShaderInfoLog) \
  X(GetShaderiv) \
  X(GetUniformLocation) \
  X(IsProgram) \
  X(IsShader) \
  X(LinkProgram) \
  X(ReleaseShaderCompiler) \
  X(ShaderBinary) \
  X(ShaderSource) \
  X(TransformFeedbackVaryings) \
  X(Uniform1i) \
  X(UseProgram) \
  X(ValidateProgram) \
  X(AttachObjectARB) \
  X(CompileShaderARB) \
  X(CreateProgramObjectARB) \
  X(CreateShaderObjectARB) \
  X(DeleteObjectARB) \
  X(DetachObjectARB) \
  X(GetInfoLogARB) \
  X(GetObjectParameterfvARB) \
  X(GetObjectParameterivARB) \
  X(GetUniformLocationARB) \
  X(LinkProgramARB) \
  X(ShaderSourceARB) \
  X(Uniform1iARB) \
  X(UseProgramObjectARB) \
  X(ValidateProgramARB) \
  X(ActiveShaderProgram, kFromPipelines) \
  X(BindProgramPipeline, kFromPipelines) \
  X(CreateProgramPipelines) \
  X(CreateShaderProgramv, kFromPipelines) \
  X(DeleteProgramPipelines, kFromPipelines) \
  X(GenProgramPipelines, kFromPipelines) \
  X(GetProgramPipelineInfoLog, kFromPipelines) \
  X(GetProgramPipelineiv, kFromPipelines) \
  X(IsProgramPipeline, kFromPipelines) \
  X(UseProgramStages, kFromPipelines) \
  X(ValidateProgramPipeline, kFromPipelines) \
  X(CompileShaderIncludeARB) \
  X(DebugMessageCallback, kFromDebug) \
  X(DebugMessageControl, kFromDebug) \
  X(DeleteNamedStringARB) \
  X(GetDebugMessageLog, kFromDebug) \
  X(GetGraphicsResetStatus, kFromRobustness) \
  X(GetProgramBinary, kFromBinaries) \
  X(MaxShaderCompilerThreadsARB) \
  X(MaxShaderCompilerThreadsKHR) \
  X(NamedStringARB) \
  X(ObjectLabel, kFromDebug) \
  X(ProgramParameteri, kFromParameters) \
  X(ProgramBinary, kFromBinaries) \
  X(SpecializeShader, kFromSpirv)
// clang-format on

#define INFOLOG_DECLARE(name, ...) \
  inline constexpr Function<decltype(gl##name)> name{"gl" #name __VA_OPT__(, ) __VA_ARGS__};
INFOLOG_GL_FUNCTIONS(INFOLOG_DECLARE)
#undef INFOLOG_DECLARE

// The desktop headers do not declare these.
inline constexpr decltype(GetProgramPipelineInfoLog) GetProgramPipelineInfoLogEXT{
    "glGetProgramPipelineInfoLogEXT"};
inline constexpr decltype(GetProgramPipelineiv) GetProgramPipelineivEXT{
    "glGetProgramPipelineivEXT"};
inline constexpr Function<void(GLenum, GLenum)> LoseContextCHROMIUM{"glLoseContextCHROMIUM"};

}  // namespace infolog::gl
