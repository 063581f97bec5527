#pragma once

#include <span>
#include <string_view>

namespace infolog {

/// A file built into the program by `infolog_embed` in cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace infolog
