// Counts of verdicts, and the words and symbols for them.
#pragma once

#include "harness/results/results.hpp"

namespace infolog {

struct Tally {
  std::array<size_t, kVerdictNames.size()> counts{};
  size_t known = 0;        ///< Failures that a baseline excuses.
  size_t now_passing = 0;  ///< Known failures that are gone.

  void add(const Result& result);
  Tally& operator+=(const Tally& other);

  [[nodiscard]] size_t of(Verdict verdict) const { return counts[static_cast<size_t>(verdict)]; }
  [[nodiscard]] size_t failures() const {
    return of(Verdict::fail) + of(Verdict::crash) + of(Verdict::timeout);
  }
  [[nodiscard]] bool is_red() const { return failures() > known || now_passing > 0; }
  /// `skip` if there is nothing else.
  [[nodiscard]] Verdict worst() const;
  /// "✗3 ✓30": how many cases have each verdict, worst first. Skips are left out.
  [[nodiscard]] std::string text() const;
  /// "2 new" failures or, if there are none, "1 gone".
  [[nodiscard]] std::string changes() const;
};

std::string_view symbol_of(Verdict verdict);
/// The verdict, and what baseline and rerun add to it: "fail (known)".
std::string status_of(const Result& result);

}  // namespace infolog
