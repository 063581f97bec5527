// The steps of a sequence that take more than a line. sequences.cpp has the table of all.
#pragma once

#include "cases/search/trial.hpp"
#include "cases/search/world.hpp"

namespace infolog::search {

Slot shader_of(unsigned choice);
Slot program_of(unsigned choice);
/// Any object that there is, or the vertex shader.
Slot any_of(World& world, unsigned choice);
Source wrong_source(World& world, unsigned choice);
Source either_source(World& world, unsigned choice);
void compile_cached(World& world, const Step& step);
void compile_earlier(World& world, const Step& step);
/// Valid commands work as ever while an error waits to be collected.
void build_with_pending_error(World& world, const Step& step);
/// Attaches what is attached, or detaches what is not.
void refuse_attachment(World& world, const Step& step);
void link_alike(World& world, const Step& step, Source::Sort sort);
void link_built_ins(World& world, const Step& step);
void validate_samplers(World& world, const Step& step);
void create_program(World& world, const Step& step);
void load_program_binary(World& world, const Step& step);
void validate_pipeline(World& world, const Step& step);
void generate_pipeline(World& world, const Step& step);
void create_many_objects(World& world, const Step& step);
void refuse(World& world, const Step& step);
void read_sized(World& world, const Step& step);
/// A driver that builds in the background, or makes its log on demand, has to do so for any read.
void read_without_query(World& world, const Step& step);
void read_elsewhere(World& world, const Step& step);

}  // namespace infolog::search
