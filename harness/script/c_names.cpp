#include "harness/script/c_names.hpp"

#include "harness/base/text.hpp"
#include "harness/script/effects.hpp"

namespace infolog {

Declaration result_of(const Record& call) {
  const Effect effect = effect_of(call.name);
  if (effect == Effect::create_shader) return {"GLuint ", "shader"};
  if (creates(effect)) return {"GLuint ", "program"};
  if (call.name == "glGenLists") return {"GLuint ", "list"};
  return {"GLint ", contains(call.name, "Location") ? "location" : "answer"};
}

Declaration integer_of(const Record& call) {
  if (effect_of(call.name) == Effect::create_pipeline) return {"GLuint ", "pipeline"};
  if (call.name == "glGenBuffers") return {"GLuint ", "buffer"};
  if (contains(call.name, "Binary")) return {"GLenum ", "format"};
  if (contains(call.name, "InfoLog")) return {"GLsizei ", "length"};
  const std::string_view asked =
      call.arguments.size() < 2 ? "" : enum_name(call.arguments.end()[-2].number);
  return {contains(call.name, "fv") ? "GLfloat " : "GLint ", asked == "GL_INFO_LOG_LENGTH"
                                                                 ? "log_length"
                                                             : contains(asked, "STATUS") ? "status"
                                                                                         : "value"};
}

}  // namespace infolog
