// How helpful each driver's logs are on the built-in mistakes.
#pragma once

#include "reports/samples.hpp"

namespace infolog {

struct Quality {
  std::string_view title;
  std::string_view counted;  ///< The mistakes that it is counted on.
  bool (*applies)(const Sample&);
  bool (*is_met)(const Sample&, const std::string& log);
};

extern const std::array<Quality, 4> kQualities;

struct QualityScore {
  size_t of = 0;
  std::vector<const Sample*> misses;
  bool operator==(const QualityScore&) const = default;
};

/// In the order of kQualities.
using LogScores = std::array<QualityScore, 4>;

/// By target.
std::vector<LogScores> score_logs(const std::vector<Comparison>& comparisons, size_t targets);

}  // namespace infolog
