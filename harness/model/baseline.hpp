// Known failures, in the three files that deqp-runner uses. docs/ci.md describes them.
#pragma once

#include <filesystem>
#include <memory>

#include "harness/model/files.hpp"
#include "harness/model/results.hpp"

namespace re2 {
class RE2;
}

namespace infolog {

struct KnownFailure {
  Verdict verdict;
  std::string place;  ///< file:line
};

struct CasePattern {
  std::shared_ptr<const re2::RE2> regex;
  std::string place;

  [[nodiscard]] bool matches(const std::string& id) const;
};

/// Both throw an Error that starts with `file` and the line.
std::map<std::string, KnownFailure> parse_fails(std::string_view text, const std::string& file);
std::vector<CasePattern> parse_patterns(std::string_view text, const std::string& file);

/// What a baseline folder says about one target.
class Baseline {
 public:
  Baseline() = default;
  Baseline(const std::filesystem::path& folder, const Target& target);

  /// The result that stands in for a case that is not to be run.
  [[nodiscard]] std::optional<Result> skip(const std::string& case_id) const;
  [[nodiscard]] Standing standing_of(const Result& result) const;
  /// The target's file of known failures, if there is no such file.
  [[nodiscard]] const std::string& absent_file() const { return absent_file_; }
  /// A notice for each entry that matches none of the suite's cases.
  [[nodiscard]] std::vector<std::string> unmatched(const std::vector<std::string>& case_ids) const;

 private:
  std::map<std::string, KnownFailure> fails_;
  std::string absent_file_;
  std::vector<CasePattern> skips_;
  std::vector<CasePattern> flakes_;
};

/// Brings the files of every target in line with `run`, keeping people's comments and the
/// entries of cases that did not run. Returns the files written.
std::vector<std::filesystem::path> write_baselines(const std::filesystem::path& folder,
                                                   const Run& run);

}  // namespace infolog
