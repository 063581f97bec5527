// The syntax of the three files that deqp-runner uses. docs/ci.md describes them.
#pragma once

#include <filesystem>
#include <memory>

#include "harness/results/results.hpp"

namespace re2 {
class RE2;
}

namespace infolog {

/// A `# breaks: a.rule, another.rule` comment. The entry below it excuses only those rules.
struct BreaksLine {
  size_t index = 0;  ///< Of the line in its file.
  std::vector<std::string> rules;
  std::string note;  ///< Whatever people wrote after the rules.

  [[nodiscard]] std::string text() const;
};

struct Entry {
  size_t index = 0;
  std::string place;  ///< file:line
  std::optional<BreaksLine> breaks;
};

struct KnownFailure : Entry {
  std::string prefix;  ///< Empty, "es/" or "llvmpipe/es/", as in results.csv.
  std::string id;
  Verdict verdict{};

  [[nodiscard]] bool is_for(const Target& target) const;
};

/// Whether the name has the form of a case's. A file that suites share has others too.
bool is_case_id(std::string_view name);

struct CasePattern : Entry {
  std::shared_ptr<const re2::RE2> regex;

  [[nodiscard]] bool matches(const std::string& id) const;
};

/// Both throw an Error that starts with `file` and the line.
std::vector<KnownFailure> parse_fails(std::string_view text, const std::string& file);
std::vector<CasePattern> parse_patterns(std::string_view text, const std::string& file);

/// The comment by which a fails file says that it was made on a GPU.
inline constexpr std::string_view kHardwareMark = "# device: hardware";

/// Empty if there is no such file.
std::string read_baseline_file(const std::filesystem::path& file);
/// The subfolder named after the driver's release if there is one, and otherwise `folder` itself.
std::filesystem::path baseline_folder(const std::filesystem::path& folder, const Target& target);
/// How file names start for a device ("llvmpipe") and for a target ("llvmpipe-es").
std::string device_stem(const Target& target);
std::string target_stem(const Target& target);

}  // namespace infolog
