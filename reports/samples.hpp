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

/// How helpful one target's logs are. Each is a count out of the samples it could apply to.
struct Scorecard {
  struct Score {
    size_t met = 0;
    size_t of = 0;
  };
  Score says_anything, right_line, gives_column, names_identifier;
};

std::vector<Scorecard> score_logs(const std::vector<Comparison>& comparisons, size_t targets);

/// One status line a file, and its diagnostics as `file:line: severity: text`.
std::string shaders_text(const Run& run);
std::string shaders_html(const Run& run);

}  // namespace infolog
