// What a run's fixed share needs to know of the sources.
#pragma once

#include "cases/search/trial.hpp"

namespace infolog::search {

unsigned spellings_of(size_t kind);
/// The step, plus sample lines if it only sets how the source is written or passed.
Steps with_sample_lines(const Step& step);

}  // namespace infolog::search
