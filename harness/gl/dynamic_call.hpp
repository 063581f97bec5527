#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace infolog::gl {

/// Calls the function at `address`, which is one of functions.hpp with any suffix. A pointer is
/// passed as its number. Throws Error for another name, or for the wrong number of arguments.
int64_t call_by_name(std::string_view name, void* address, std::span<const int64_t> arguments);

/// The name under which GL's desktop headers declare that function; empty if they do not.
std::string_view declared_name(std::string_view name);

}  // namespace infolog::gl
