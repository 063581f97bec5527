#include "cases/chapters.hpp"

#include "cases/families.hpp"

namespace infolog {

const std::vector<Chapter>& all_chapters() {
  static const std::vector<Chapter> chapters = {
      {"Reading a log",
       {
           {"size", "Buffers of every size", add_size_cases},
           {"empty", "Empty logs", add_empty_cases},
           {"null_length", "NULL for the length", add_null_length_cases},
           {"length", "The length query", add_length_cases},
           {"repeat", "Reading again", add_repeat_cases},
           {"state", "Objects in every state", add_state_cases},
           {"stage", "Every shader stage", add_stage_cases},
           {"long", "Long logs", add_long_cases},
       }},
      {"Errors",
       {
           {"errors", "Bad sizes and parameters", add_errors_cases},
           {"pending", "Calls while an error is pending", add_pending_cases},
           {"name", "Bad names for the getter", add_name_cases},
           {"command", "Bad names for other commands", add_command_cases},
           {"is_shader", "Telling what is a shader", add_is_shader_cases},
       }},
      {"Life cycle",
       {
           {"overwrite", "Each build replaces the log", add_overwrite_cases},
           {"status", "The status follows the build", add_status_cases},
           {"cache", "Builds that a cache answers", add_cache_cases},
           {"objects", "Each object has its own log", add_objects_cases},
           {"kept", "Commands that leave the log alone", add_kept_cases},
           {"delete", "Deleted objects", add_delete_cases},
           {"story", "Several objects over time", add_story_cases},
           {"validate", "Validation", add_validate_cases},
           {"create", "Programs made from one source", add_create_cases},
           {"unbound", "Pipelines that were never bound", add_unbound_cases},
           {"binary", "Program binaries", add_binary_cases},
           {"spirv", "SPIR-V", add_spirv_cases},
       }},
      {"Compiler messages",
       {
           {"version", "Language versions", add_version_cases},
           {"directive", "The #error directive", add_directive_cases},
           {"invalid", "Plain mistakes", add_invalid_cases},
           {"line", "Line numbers", add_line_cases},
           {"strings", "Several source strings", add_strings_cases},
           {"renumber", "The #line directive", add_renumber_cases},
           {"extension", "The #extension directive", add_extension_cases},
           {"include", "The #include directive", add_include_cases},
       }},
      {"Contexts and threads",
       {
           {"begin_end", "Between glBegin and glEnd", add_begin_end_cases},
           {"list", "Display lists", add_list_cases},
           {"order", "Builds in the background", add_order_cases},
           {"shared", "Share groups", add_shared_cases},
           {"mode", "Debug, no-error and lost contexts", add_mode_cases},
       }},
      {"Search",
       {
           {"sequence", "Generated command sequences", add_sequence_cases},
           {"source", "Generated sources", add_source_cases},
           {"race", "Racing threads", add_race_cases},
       }},
      {"Open questions",
       {
           {"question", "What the specifications leave open", add_question_cases},
           {"undefined", "Undefined behaviour", add_undefined_cases},
       }},
  };
  return chapters;
}

}  // namespace infolog
