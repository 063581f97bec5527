// What each GL function does to the state that the specifications describe.
#pragma once

#include <string_view>

namespace infolog {

enum class Effect {
  unknown,
  none,  ///< It only answers.
  create_shader,
  create_program,
  create_separable,
  create_pipeline,
  delete_object,
  set_source,
  compile,
  specialize,
  load_shader_binary,
  attach,
  detach,
  link,
  load_program_binary,
  set_link_option,
  validate,
  use_program,
  set_uniform,
  bind_pipeline,
  use_stages,
  set_active_program,
  name_string,
  begin,
  end,
  new_list,
  end_list,
  begin_feedback,
  end_feedback,
  finish,
  lose_context,
};

/// The function may have any suffix.
Effect effect_of(std::string_view function);

/// "EXT" of "glGenProgramPipelinesEXT"; empty for a core function.
std::string_view suffix_of(std::string_view function);

constexpr bool creates(Effect effect) {
  return effect >= Effect::create_shader && effect <= Effect::create_pipeline;
}

}  // namespace infolog
