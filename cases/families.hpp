// A folder for each chapter, and a file for each family, with one function that adds its rows.
// chapters.cpp has their titles and their order.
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
void add_sequence_cases(Catalog& catalog);
void add_source_cases(Catalog& catalog);
void add_race_cases(Catalog& catalog);

// cases/questions/
void add_question_cases(Catalog& catalog);
void add_undefined_cases(Catalog& catalog);

}  // namespace infolog
