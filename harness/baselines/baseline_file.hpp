// The syntax of the three files that deqp-runner uses. docs/ci.md describes them.
#pragma once

#include <filesystem>
#include <memory>

#include "harness/results/results.hpp"

namespace re2 {
class RE2;
}

namespace infolog {

/// The comment `# breaks: a.rule, another.rule` above an entry, which limits what the entry
/// excuses.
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
  std::string id;
  Verdict verdict{};
};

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
/// A subfolder named after the driver's release, if there is one, replaces the folder.
std::filesystem::path baseline_folder(const std::filesystem::path& folder, const Target& target);
/// What stands for a target's device, or for the target, at the start of a file's name.
std::string device_stem(const Target& target);
std::string target_stem(const Target& target);

}  // namespace infolog
