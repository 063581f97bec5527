// A run, indexed and grouped the way every report shows it.
#pragma once

#include <unordered_map>

#include "harness/results/outcome.hpp"
#include "reports/devices.hpp"
#include "reports/findings.hpp"
#include "reports/tally.hpp"

namespace infolog {

struct Family {
  std::string name;
  std::string title;
  std::vector<size_t> cases;
  std::vector<Tally> tallies;  ///< By target.
};

struct ChapterRows {
  std::string title;
  std::vector<Family> families;
  std::vector<Tally> tallies;  ///< By target.
};

class Matrix {
 public:
  explicit Matrix(const Run& run);

  const Run& run;
  RunOutcome outcome;
  Devices devices;
  /// By target. Without a baseline, a failure is neither new nor known.
  std::vector<bool> has_baseline;
  std::vector<ChapterRows> chapters;
  std::vector<Tally> totals;  ///< By target.
  std::vector<Group> groups;

  /// Null if the case did not run there.
  [[nodiscard]] const Result* at(size_t case_index, size_t target) const {
    return cells_[case_index * run.targets.size() + target];
  }
  [[nodiscard]] size_t row_of(std::string_view case_id) const { return rows_.at(case_id); }
  /// Null if the run does not describe it.
  [[nodiscard]] const RuleInfo* rule(std::string_view id) const;
  [[nodiscard]] bool has_any_baseline() const { return std::ranges::count(has_baseline, true) > 0; }
  /// The outcome and the counts, on one line.
  [[nodiscard]] std::string headline() const;

 private:
  void arrange_chapters();

  std::vector<const Result*> cells_;
  std::unordered_map<std::string_view, size_t> rows_;
  std::unordered_map<std::string_view, const RuleInfo*> rules_;
};

}  // namespace infolog
