// What a run's fixed share needs to know of the sources.
#pragma once

#include "cases/search/trial.hpp"

namespace infolog::search {

unsigned spellings_of(size_t kind);
/// The step and, if it is only a way to hand a source over, lines for it to work on.
Steps with_sample_lines(const Step& step);

}  // namespace infolog::search
