// A baseline excuses what it recorded: that verdict, with those rules. Anything else is new.
#pragma once

#include "harness/baselines/baseline_file.hpp"

namespace infolog {

struct BaselineChoice {
  std::filesystem::path folder;  ///< Empty for no baseline.
  /// Excuse what is recorded for any release of the driver, on any device, and demand none of it.
  bool any_release = false;
};

/// What a baseline folder says about one target.
class Baseline {
 public:
  Baseline() = default;
  Baseline(const BaselineChoice& choice, const Target& target);

  /// The result that stands in for a case that is not to be run.
  [[nodiscard]] std::optional<Result> skip(const std::string& case_id) const;
  /// A flake pattern that names no rules excuses `own_rules`, those that the case is there for.
  [[nodiscard]] Standing standing_of(const Result& result,
                                     const std::vector<std::string>& own_rules = {}) const;
  [[nodiscard]] bool expects_crash(const std::string& case_id) const;

  /// The target's own file of known failures, if it has to be met exactly.
  [[nodiscard]] std::optional<std::string> enforced_fails_file() const;
  [[nodiscard]] bool was_made_on_hardware() const { return made_on_hardware_; }

  /// What is worth telling about the entries: those that match no case, or none that was judged.
  [[nodiscard]] std::vector<std::string> notices(
      const Target& target, const std::vector<std::string>& all_case_ids) const;

 private:
  void add_fails(const std::filesystem::path& file);
  [[nodiscard]] bool is_flake(const Result& result,
                              const std::vector<std::string>& own_rules) const;

  std::multimap<std::string, KnownFailure> fails_;
  std::vector<CasePattern> skips_;
  std::vector<CasePattern> flakes_;
  std::filesystem::path own_file_;
  bool any_release_ = false;
  bool made_on_hardware_ = false;
};

}  // namespace infolog
