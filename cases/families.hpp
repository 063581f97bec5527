// A folder for each chapter, and a file for each family, with one function that adds its rows.
#pragma once

#include "cases/catalog.hpp"

namespace infolog {

// cases/reading/
void add_size_cases(Catalog& catalog);
void add_empty_cases(Catalog& catalog);
void add_null_length_cases(Catalog& catalog);
void add_length_cases(Catalog& catalog);
void add_repeat_cases(Catalog& catalog);
void add_state_cases(Catalog& catalog);
void add_stage_cases(Catalog& catalog);
void add_long_cases(Catalog& catalog);

// cases/errors/
void add_errors_cases(Catalog& catalog);
void add_pending_cases(Catalog& catalog);
void add_name_cases(Catalog& catalog);
void add_command_cases(Catalog& catalog);
void add_is_shader_cases(Catalog& catalog);

// cases/life_cycle/
void add_overwrite_cases(Catalog& catalog);
void add_status_cases(Catalog& catalog);
void add_cache_cases(Catalog& catalog);
void add_objects_cases(Catalog& catalog);
void add_kept_cases(Catalog& catalog);
void add_delete_cases(Catalog& catalog);
void add_story_cases(Catalog& catalog);
void add_validate_cases(Catalog& catalog);
void add_create_cases(Catalog& catalog);
void add_unbound_cases(Catalog& catalog);
void add_binary_cases(Catalog& catalog);
void add_spirv_cases(Catalog& catalog);

// cases/compiler/
void add_version_cases(Catalog& catalog);
void add_directive_cases(Catalog& catalog);
void add_invalid_cases(Catalog& catalog);
void add_line_cases(Catalog& catalog);
void add_strings_cases(Catalog& catalog);
void add_renumber_cases(Catalog& catalog);
void add_extension_cases(Catalog& catalog);
void add_include_cases(Catalog& catalog);

// cases/contexts/
void add_begin_end_cases(Catalog& catalog);
void add_list_cases(Catalog& catalog);
void add_order_cases(Catalog& catalog);
void add_shared_cases(Catalog& catalog);
void add_mode_cases(Catalog& catalog);

// cases/search/
void add_search_cases(Catalog& catalog);

// cases/questions/
void add_question_cases(Catalog& catalog);
void add_undefined_cases(Catalog& catalog);

/// In the order of the matrix.
inline constexpr void (*kFamilies[])(Catalog&) = {
    add_size_cases,      add_empty_cases,     add_null_length_cases, add_length_cases,
    add_repeat_cases,    add_state_cases,     add_stage_cases,       add_long_cases,
    add_errors_cases,    add_pending_cases,   add_name_cases,        add_command_cases,
    add_is_shader_cases, add_overwrite_cases, add_status_cases,      add_cache_cases,
    add_objects_cases,   add_kept_cases,      add_delete_cases,      add_story_cases,
    add_validate_cases,  add_create_cases,    add_unbound_cases,     add_binary_cases,
    add_spirv_cases,     add_version_cases,   add_directive_cases,   add_invalid_cases,
    add_line_cases,      add_strings_cases,   add_renumber_cases,    add_extension_cases,
    add_include_cases,   add_begin_end_cases, add_list_cases,        add_order_cases,
    add_shared_cases,    add_mode_cases,      add_search_cases,      add_question_cases,
    add_undefined_cases,
};

}  // namespace infolog
