// A baseline excuses a failure only if its verdict and its broken rules match what was recorded.
#pragma once

#include "harness/baselines/baseline_file.hpp"

namespace infolog {

struct BaselineChoice {
  std::filesystem::path
      path;  ///< A folder, or one fails file for all targets. Empty for no baseline.
  /// Excuses failures recorded for any release of the driver, on any device. A recorded failure
  /// that now passes is not reported.
  bool any_release = false;
};

/// What a baseline folder says about one target.
class Baseline {
 public:
  Baseline() = default;
  Baseline(const BaselineChoice& choice, const Target& target);

  /// The result that stands in for a case that is not to be run.
  [[nodiscard]] std::optional<Result> skip(const std::string& case_id) const;
  /// A flake pattern without a `# breaks:` line excuses only `own_rules`, which the case cites.
  [[nodiscard]] Standing standing_of(const Result& result,
                                     const std::vector<std::string>& own_rules = {}) const;
  [[nodiscard]] bool expects_crash(const std::string& case_id) const;

  /// The path of the target's own fails file. Nothing if it does not exist, or with `any_release`.
  [[nodiscard]] std::optional<std::string> enforced_fails_file() const;
  [[nodiscard]] bool was_made_on_hardware() const { return made_on_hardware_; }

  /// Notices for the user: a missing fails file, entries that match no case, and entries whose case
  /// was not judged in this run.
  [[nodiscard]] std::vector<std::string> notices(
      const Target& target, const std::vector<std::string>& all_case_ids) const;

 private:
  void add_fails(const std::filesystem::path& file, const Target& target);
  [[nodiscard]] bool is_flake(const Result& result,
                              const std::vector<std::string>& own_rules) const;

  std::multimap<std::string, KnownFailure> fails_;
  std::vector<CasePattern> skips_;
  std::vector<CasePattern> flakes_;
  std::filesystem::path own_file_;  ///< The one that `infolog baseline` writes for the target.
  bool has_fails_file_ = false;
  bool any_release_ = false;
  bool made_on_hardware_ = false;
};

}  // namespace infolog
