// The text of each sort of source that the model knows.
#pragma once

#include "cases/search/sequences/model.hpp"
#include "cases/setup/glsl.hpp"
#include "harness/probe/values.hpp"

namespace infolog::search {

std::vector<Text> strings_of(const Source& source, const gl::Capabilities& context,
                             const Stage& stage);

}  // namespace infolog::search
