// The steps of a sequence that take more than a line. sequences.cpp has the table of all.
#pragma once

#include "cases/search/sequences/world.hpp"
#include "cases/search/trial.hpp"

namespace infolog::search {

/// Skips if the need is unmet. False for ARB handles, which lack the later features.
bool is_core_and_has(World& world, const gl::Need& need);
Slot shader_of(unsigned choice);
Slot program_of(unsigned choice);
Slot pipeline_of(unsigned choice);
/// Any object that there is, or the vertex shader.
Slot any_of(World& world, unsigned choice);
Source wrong_source(World& world, unsigned choice);
Source either_source(World& world, unsigned choice);

void compile_cached(World& world, const Step& step);
void compile_earlier(World& world, const Step& step);
/// A source that only a vertex shader may have.
void compile_in_two_stages(World& world, const Step& step);
void compile_with_includes(World& world, const Step& step);
void link_alike(World& world, const Step& step, Source::Sort sort);
void link_wrong_mains(World& world, const Step& step);
/// Links one shader alone, as a separable program and as an ordinary one.
void link_separably(World& world, const Step& step);
void link_with_feedback(World& world, const Step& step);
void link_built_ins(World& world, const Step& step);
/// Links again with a new shader that has the same source, and mostly was never compiled.
void link_cached(World& world, const Step& step);
void link_for_back_end(World& world, const Step& step);
/// Links a program, mostly one with a history, from which all shaders were detached.
void link_nothing(World& world, const Step& step);
void validate_samplers(World& world, const Step& step);
/// Links the current program anew, deletes it, and stops using it.
void edit_current(World& world, const Step& step);
void create_program(World& world, const Step& step);
void load_program_binary(World& world, const Step& step);

void validate_pipeline(World& world, const Step& step);
void generate_pipeline(World& world, const Step& step);
void use_stages(World& world, const Step& step);
/// Validates a pipeline, changes one of its programs, and validates it again.
void edit_stages(World& world, const Step& step);

/// Attaches what is attached, or detaches what is not.
void refuse_attachment(World& world, const Step& step);
void bind_buffers(World& world, const Step& step);
/// Checks everything while transform feedback is active, and after a link that it forbids.
void during_feedback(World& world, const Step& step);
void create_many_objects(World& world, const Step& step);
void label(World& world, const Step& step);
void refuse(World& world, const Step& step);
/// Commands that get the wrong kind of object, or a program that is not linked.
void refuse_command(World& world, const Step& step);
void read_sized(World& world, const Step& step);
void read_every_size(World& world, const Step& step);
/// A driver that builds in the background, or makes its log on demand, has to do so for any read.
void read_without_query(World& world, const Step& step);
/// Moves the rest of the sequence to the other context of the share group.
void change_context(World& world, const Step& step);

}  // namespace infolog::search
