// The GL entry points that the suite calls. The headers lend only their types.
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

#define GL_FUNCTION(name, ...) \
  inline constexpr Function<decltype(gl##name)> name { "gl" #name __VA_OPT__(, ) __VA_ARGS__ }

GL_FUNCTION(Begin);
GL_FUNCTION(BindBuffer);
GL_FUNCTION(CallList);
GL_FUNCTION(DeleteBuffers);
GL_FUNCTION(DeleteLists);
GL_FUNCTION(Enable);
GL_FUNCTION(End);
GL_FUNCTION(EndList);
GL_FUNCTION(Finish);
GL_FUNCTION(GenBuffers);
GL_FUNCTION(GenLists);
GL_FUNCTION(GetError);
GL_FUNCTION(GetIntegerv);
GL_FUNCTION(GetString);
GL_FUNCTION(GetStringi);
GL_FUNCTION(NewList);

GL_FUNCTION(AttachShader);
GL_FUNCTION(CompileShader);
GL_FUNCTION(CreateProgram);
GL_FUNCTION(CreateShader);
GL_FUNCTION(DeleteProgram);
GL_FUNCTION(DeleteShader);
GL_FUNCTION(DetachShader);
GL_FUNCTION(GetProgramInfoLog);
GL_FUNCTION(GetProgramiv);
GL_FUNCTION(GetShaderInfoLog);
GL_FUNCTION(GetShaderiv);
GL_FUNCTION(GetUniformLocation);
GL_FUNCTION(IsProgram);
GL_FUNCTION(IsShader);
GL_FUNCTION(LinkProgram);
GL_FUNCTION(ReleaseShaderCompiler);
GL_FUNCTION(ShaderBinary);
GL_FUNCTION(ShaderSource);
GL_FUNCTION(Uniform1i);
GL_FUNCTION(UseProgram);
GL_FUNCTION(ValidateProgram);

GL_FUNCTION(AttachObjectARB);
GL_FUNCTION(CompileShaderARB);
GL_FUNCTION(CreateProgramObjectARB);
GL_FUNCTION(CreateShaderObjectARB);
GL_FUNCTION(DeleteObjectARB);
GL_FUNCTION(DetachObjectARB);
GL_FUNCTION(GetInfoLogARB);
GL_FUNCTION(GetObjectParameterfvARB);
GL_FUNCTION(GetObjectParameterivARB);
GL_FUNCTION(GetUniformLocationARB);
GL_FUNCTION(LinkProgramARB);
GL_FUNCTION(ShaderSourceARB);
GL_FUNCTION(Uniform1iARB);
GL_FUNCTION(UseProgramObjectARB);
GL_FUNCTION(ValidateProgramARB);

GL_FUNCTION(BindProgramPipeline, kFromPipelines);
GL_FUNCTION(CreateProgramPipelines);
GL_FUNCTION(CreateShaderProgramv, kFromPipelines);
GL_FUNCTION(DeleteProgramPipelines, kFromPipelines);
GL_FUNCTION(GenProgramPipelines, kFromPipelines);
GL_FUNCTION(GetProgramPipelineInfoLog, kFromPipelines);
GL_FUNCTION(GetProgramPipelineiv, kFromPipelines);
GL_FUNCTION(UseProgramStages, kFromPipelines);
GL_FUNCTION(ValidateProgramPipeline, kFromPipelines);

GL_FUNCTION(CompileShaderIncludeARB);
GL_FUNCTION(DebugMessageControl, kFromDebug);
GL_FUNCTION(DeleteNamedStringARB);
GL_FUNCTION(GetDebugMessageLog, kFromDebug);
GL_FUNCTION(GetGraphicsResetStatus, kFromRobustness);
GL_FUNCTION(GetProgramBinary, kFromBinaries);
GL_FUNCTION(MaxShaderCompilerThreadsARB);
GL_FUNCTION(MaxShaderCompilerThreadsKHR);
GL_FUNCTION(NamedStringARB);
GL_FUNCTION(ProgramParameteri, Promotion{41, 30, "", "EXT"});
GL_FUNCTION(ProgramBinary, kFromBinaries);
GL_FUNCTION(SpecializeShader, kFromSpirv);

#undef GL_FUNCTION

// The desktop headers do not declare these.
inline constexpr decltype(GetProgramPipelineInfoLog) GetProgramPipelineInfoLogEXT{
    "glGetProgramPipelineInfoLogEXT"};
inline constexpr decltype(GetProgramPipelineiv) GetProgramPipelineivEXT{
    "glGetProgramPipelineivEXT"};
inline constexpr Function<void(GLenum, GLenum)> LoseContextCHROMIUM{"glLoseContextCHROMIUM"};

/// "GL_INVALID_VALUE", or nothing for a value that the suite has no name for.
std::string_view enum_name(GLenum value);

}  // namespace infolog::gl
