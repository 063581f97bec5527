// Puts a shader together as an application would: a version, defines, a prelude and includes.
// Conditions and macros are left to the driver.
#pragma once

#include <filesystem>

#include "harness/results/results.hpp"

namespace infolog {

inline constexpr size_t kShaderLimit = size_t{8} << 20;

struct Assembly {
  std::vector<std::string> defines;  ///< NAME or NAME=VALUE.
  std::vector<std::string> include_folders;
  std::string prelude;
  std::string default_version;
};

class Assembler {
 public:
  /// Throws Error for an option that makes no sense.
  explicit Assembler(Assembly options);

  /// With no option and no `stage_define`, the source is the file, byte for byte.
  ShaderText assemble(const std::string& file, std::string_view stage,
                      const std::string& stage_define);

 private:
  friend class Expansion;

  /// Each file is read once.
  const std::string& included(const std::filesystem::path& file);

  Assembly options_;
  std::map<std::filesystem::path, std::string> included_;
};

}  // namespace infolog
