#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace infolog {

/// A file built into the program by `infolog_embed` in cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

inline std::string_view content_of(std::span<const EmbeddedFile> files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &EmbeddedFile::name);
  return found == files.end() ? "" : found->content;
}

}  // namespace infolog
