#pragma once

#include "cases/search/trial.hpp"

namespace infolog::search {

/// The sequences that every run plays for one kind of step, or for the basic kinds alone.
std::vector<Steps> fixed_sequences(std::optional<size_t> kind, Random& random);

}  // namespace infolog::search
