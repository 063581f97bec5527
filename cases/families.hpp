// One function a file. Each adds its families to the catalogue, in the order of the matrix.
#pragma once

#include "cases/catalog.hpp"

namespace infolog {

void add_buffer_cases(Catalog& catalog);
void add_length_cases(Catalog& catalog);
void add_state_cases(Catalog& catalog);
void add_long_log_cases(Catalog& catalog);
void add_error_cases(Catalog& catalog);
void add_name_cases(Catalog& catalog);
void add_rebuild_cases(Catalog& catalog);
void add_keeping_cases(Catalog& catalog);
void add_deletion_cases(Catalog& catalog);
void add_story_cases(Catalog& catalog);
void add_validation_cases(Catalog& catalog);
void add_version_cases(Catalog& catalog);
void add_message_cases(Catalog& catalog);
void add_location_cases(Catalog& catalog);
void add_extension_cases(Catalog& catalog);
void add_separable_cases(Catalog& catalog);
void add_binary_cases(Catalog& catalog);
void add_compatibility_cases(Catalog& catalog);
void add_order_cases(Catalog& catalog);
void add_sharing_cases(Catalog& catalog);
void add_mode_cases(Catalog& catalog);
void add_question_cases(Catalog& catalog);
void add_undefined_cases(Catalog& catalog);

inline constexpr void (*kFamilies[])(Catalog&) = {
    add_buffer_cases,   add_length_cases,        add_state_cases,      add_long_log_cases,
    add_error_cases,    add_name_cases,          add_rebuild_cases,    add_keeping_cases,
    add_deletion_cases, add_story_cases,         add_validation_cases, add_version_cases,
    add_message_cases,  add_location_cases,      add_extension_cases,  add_separable_cases,
    add_binary_cases,   add_compatibility_cases, add_order_cases,      add_sharing_cases,
    add_mode_cases,     add_question_cases,      add_undefined_cases,
};

}  // namespace infolog
