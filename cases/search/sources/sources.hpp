// What a run's fixed share needs to know of the sources.
#pragma once

#include "cases/search/trial.hpp"

namespace infolog::search {

/// One for each spelling of a construct, one more if it is valid, and a few for an option.
unsigned trials_for(size_t kind);
Steps source_trial(size_t kind, unsigned trial);

}  // namespace infolog::search
