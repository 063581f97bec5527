// Checks on the line and string numbers in messages. Log formats vary, so a wrong number fails a
// driver only after the suite has confirmed that it parses the format correctly.
#pragma once

#include "cases/checks/compiling.hpp"

namespace infolog {

/// One line of source with one thing wrong; {} stands for a unique word.
namespace mistake {
inline constexpr std::string_view directive = "#error {}\n";
inline constexpr std::string_view unknown_name = "const bool wrong = {};\n";
inline constexpr std::string_view grammar = "const bool {} = = true;\n";
inline constexpr std::string_view warning = "#extension GL_{} : warn\n";
}  // namespace mistake

enum class Field { line, string };

struct Placement {
  Glsl glsl;
  std::string_view mistake;
  /// The source up to the mistake, which is added to the last string.
  std::vector<std::string> lead;
  bool recompiled = false;  ///< The shader has been compiled before, from other source.
};

bool expect_located(Probe& probe, const Getter& getter, const Rule& rule,
                    const Placement& placement, Field field, int expected);
/// Like `expect_located`, for a log that the caller has. `word` is the mistake's unique word.
bool expect_located_in(Probe& probe, const Getter& getter, const Rule& rule,
                       const Placement& placement, Field field, int expected, const Text& log,
                       const std::string& word);

}  // namespace infolog
