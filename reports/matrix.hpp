// A run, indexed and grouped the way every report shows it.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "harness/results/outcome.hpp"

namespace infolog {

struct Tally {
  std::array<size_t, kVerdictNames.size()> counts{};
  size_t total = 0;  ///< Cases, whether or not they ran.
  size_t known = 0;
  size_t unexpected = 0;
  std::optional<Verdict> worst;

  void add(const Result* result);
  [[nodiscard]] size_t of(Verdict verdict) const { return counts[static_cast<size_t>(verdict)]; }
  [[nodiscard]] size_t failures() const {
    return of(Verdict::fail) + of(Verdict::crash) + of(Verdict::timeout);
  }
  /// "✗ 12/14*": the worst verdict, the passes, the cases, and a star if all failures are known.
  [[nodiscard]] std::string cell() const;
};

struct Family {
  std::string name;
  std::vector<size_t> cases;
  std::vector<Tally> tallies;  ///< By target.
};

struct Occurrence {
  size_t target;
  const Result* result;
  const Finding* finding;  ///< Null if the result names the rule and no more.
};

/// Everything found under one rule, so that one bug is one entry.
struct Group {
  enum class Kind { unexpected, known, warning, question };
  Kind kind;
  std::string rule;  ///< For a crash or a hang that broke no rule: what happened, in which call.
  const RuleInfo* info;
  std::vector<Occurrence> occurrences;

  [[nodiscard]] std::string_view label() const;
  [[nodiscard]] std::vector<size_t> targets() const;
  [[nodiscard]] std::vector<std::string> cases() const;
};

class Matrix {
 public:
  explicit Matrix(const Run& run);

  const Run& run;
  RunOutcome outcome;
  std::vector<Family> families;
  std::vector<Tally> totals;
  std::vector<Group> groups;
  /// What is worth saying beside the verdicts: stale baseline entries, flakes, teardown crashes.
  std::vector<std::string> remarks;

  /// Null if the case did not run there.
  [[nodiscard]] const Result* at(size_t case_index, size_t target) const {
    return cells_[case_index * run.targets.size() + target];
  }
  /// Whether two targets of one profile both judged the case, and differ in verdict or answer.
  [[nodiscard]] bool drivers_disagree(size_t case_index) const;
  /// The outcome and the counts, on one line.
  [[nodiscard]] std::string headline() const;

 private:
  void group_findings();
  void collect_remarks();

  std::vector<const Result*> cells_;
};

std::string_view symbol_of(Verdict verdict);
/// The verdict, and what baseline and rerun add to it: "fail (known)".
std::string status_of(const Result& result);
/// These targets in few words: a device's name stands for all its profiles.
std::vector<std::string> name_targets(const Run& run, const std::vector<size_t>& targets);
/// A finding as plain text.
std::string describe(const Finding& finding);
/// All that is known of a result as plain text: findings, calls, and the command to rerun it.
std::string evidence_text(const Target& target, const Result& result);

}  // namespace infolog
