// The shader files that the operands name, and the stage of each.
#pragma once

#include <string>
#include <vector>

namespace infolog {

struct ShaderFile {
  std::string path;
  std::string stage;
  std::string define;  ///< From --stage STAGE:DEFINE; may be empty.
};

struct FoundFiles {
  std::vector<ShaderFile> files;     ///< A file that holds several stages is here once for each.
  std::vector<std::string> notices;  ///< What was left out, and why.
};

/// `stages` are the values of --stage. Throws Error.
FoundFiles find_shader_files(const std::vector<std::string>& operands,
                             const std::vector<std::string>& stages);

/// "water" for water.frag and water.frag.glsl, with its folder.
std::string stem_of(const std::string& file);

}  // namespace infolog
