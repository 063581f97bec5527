// Drivers' logs side by side, for the built-in mistakes and for the user's own shaders.
#pragma once

#include "reports/matrix.hpp"

namespace infolog {

/// One result of compiling a sample, and the targets that gave exactly that result.
struct Reaction {
  const Result* result;
  std::vector<size_t> targets;

  /// "compiles", "fails", "skipped", "crashes" and so on.
  [[nodiscard]] std::string_view outcome() const;
};

struct Comparison {
  const Sample* sample;
  std::vector<Reaction> reactions;

  /// Whether the drivers differ in outcome, for example if one compiles it and another does not.
  [[nodiscard]] bool disagree() const;
};

std::vector<Comparison> compare_samples(const Run& run);

/// One status line a file, and its diagnostics as `file:line: severity: text`.
std::string shaders_text(const Run& run);
std::string shaders_html(const Run& run);

}  // namespace infolog
