// Sources that a cache with a careless key takes for another.
#pragma once

#include "cases/search/sources/source_writer.hpp"

namespace infolog::search {

/// The same strings but for one small change, which `form` chooses.
std::vector<std::string> near_twin_of(const WrittenSource& source, unsigned form);

}  // namespace infolog::search
