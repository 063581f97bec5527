#include "harness/script/effects.hpp"

#include <unordered_map>

namespace infolog {

std::string_view suffix_of(std::string_view function) {
  for (const std::string_view suffix : {"ARB", "EXT", "KHR", "OES", "CHROMIUM"}) {
    if (function.ends_with(suffix)) return suffix;
  }
  return "";
}

Effect effect_of(std::string_view function) {
  using enum Effect;
  static const std::unordered_map<std::string_view, Effect> kEffects = {
      {"glCreateShader", create_shader},
      {"glCreateShaderObject", create_shader},
      {"glCreateProgram", create_program},
      {"glCreateProgramObject", create_program},
      {"glCreateShaderProgramv", create_separable},
      {"glGenProgramPipelines", create_pipeline},
      {"glCreateProgramPipelines", create_pipeline},
      {"glDeleteShader", delete_object},
      {"glDeleteProgram", delete_object},
      {"glDeleteObject", delete_object},
      {"glDeleteProgramPipelines", delete_object},
      {"glShaderSource", set_source},
      {"glCompileShader", compile},
      {"glCompileShaderInclude", compile},
      {"glSpecializeShader", specialize},
      {"glShaderBinary", load_shader_binary},
      {"glAttachShader", attach},
      {"glAttachObject", attach},
      {"glDetachShader", detach},
      {"glDetachObject", detach},
      {"glLinkProgram", link},
      {"glProgramBinary", load_program_binary},
      {"glProgramParameteri", set_link_option},
      {"glTransformFeedbackVaryings", set_link_option},
      {"glValidateProgram", validate},
      {"glValidateProgramPipeline", validate},
      {"glUseProgram", use_program},
      {"glUseProgramObject", use_program},
      {"glUniform1i", set_uniform},
      {"glBindProgramPipeline", bind_pipeline},
      {"glUseProgramStages", use_stages},
      {"glActiveShaderProgram", set_active_program},
      {"glNamedString", name_string},
      {"glDeleteNamedString", name_string},
      {"glBegin", begin},
      {"glEnd", end},
      {"glNewList", new_list},
      {"glEndList", end_list},
      {"glBeginTransformFeedback", begin_feedback},
      {"glEndTransformFeedback", end_feedback},
      {"glFinish", finish},
      {"glLoseContext", lose_context},
      {"glGetGraphicsResetStatus", lose_context},
      {"glGetDebugMessageLog", unknown},
  };
  function.remove_suffix(suffix_of(function).size());
  if (const auto found = kEffects.find(function); found != kEffects.end()) return found->second;
  return function.starts_with("glGet") || function.starts_with("glIs") ? none : unknown;
}

}  // namespace infolog
