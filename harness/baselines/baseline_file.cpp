#include "harness/baselines/baseline_file.hpp"

#include <re2/re2.h>

#include "harness/base/error.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/files.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

constexpr size_t kFileLimit = size_t{16} << 20;
constexpr size_t kPatternLimit = 500;
constexpr size_t kMostPatterns = 2000;
constexpr int kPatternMemory = 256 << 10;

std::string_view without_comment(std::string_view line) {
  return trim(line.substr(0, line.find('#')));
}

/// A spreadsheet may put quotes around a field.
std::string field_text(std::string_view field) {
  field = trim(field);
  const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
  return lower(quoted ? trim(field.substr(1, field.size() - 2)) : field);
}

/// deqp-runner's statuses. The others are not failures, so an entry with one excuses nothing.
std::optional<Verdict> verdict_named(const std::string& status) {
  if (status == "fail" || status == "expectedfail") return Verdict::fail;
  if (status == "crash") return Verdict::crash;
  if (status == "timeout") return Verdict::timeout;
  const bool is_other = matches_any({"pass", "skip", "warn", "flake", "knownflake", "missing",
                                     "unexpectedpass", "unexpectedimprovement*"},
                                    status);
  return is_other ? std::optional(Verdict::pass) : std::nullopt;
}

struct Columns {
  std::string name;
  Verdict verdict;
};

/// Reads `name,Status`, and passes over a third column.
std::optional<Columns> columns_of(std::string_view line) {
  std::vector<std::string> fields;
  for (const std::string_view field : split(line, ',')) fields.push_back(field_text(field));
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  if (fields.size() < 2 || fields.size() > 3 || fields[0].empty()) return std::nullopt;
  const std::optional<Verdict> verdict = verdict_named(fields[1]);
  return verdict ? std::optional(Columns{fields[0], *verdict}) : std::nullopt;
}

Columns parse_entry(std::string_view line, const std::string& place) {
  std::optional<Columns> columns = columns_of(without_comment(line));
  // The name of another suite's test may have a # in it.
  if (!columns && !is_case_id(lower(trim(line)))) columns = columns_of(line);
  if (columns) return *columns;
  throw Error("{}: expected case,Fail or case,Crash or case,Timeout, but found \"{}\"", place,
              abridge(trim(line), 100));
}

/// Names come from an untrusted results file, so they must not form a path out of the folder.
std::string file_stem(std::string name) {
  for (char& c : name) {
    if (!is_alphanumeric(c, "._-")) c = '-';
  }
  return name;
}

std::optional<BreaksLine> parse_breaks(std::string_view line, size_t index) {
  // Rule ids contain a dot and are separated by commas. Any text after the last id is a note.
  static const RE2 kLine(
      R"((?i)\s*#\s*breaks:\s*((?:[\w-]+(?:\.[\w-]+)+)(?:\s*,\s*[\w-]+(?:\.[\w-]+)+)*)(.*))",
      RE2::Latin1);
  std::string rules;
  BreaksLine breaks{.index = index};
  if (!RE2::FullMatch(std::string(line), kLine, &rules, &breaks.note)) return std::nullopt;
  for (const std::string_view rule : split(rules, ',')) breaks.rules.push_back(lower(trim(rule)));
  return breaks;
}

/// Calls `take` for each line that is not blank or a comment.
void for_each_entry(std::string_view text, const std::string& file, const auto& take) {
  std::optional<BreaksLine> breaks;
  size_t index = 0;
  for (const std::string_view line : split_lines(text)) {
    if (std::optional<BreaksLine> found = parse_breaks(line, index)) {
      breaks = std::move(found);
    } else if (without_comment(line).find_first_not_of(',') != std::string_view::npos) {
      take(line,
           Entry{index, format("{}:{}", file, index + 1), std::exchange(breaks, std::nullopt)});
    }
    ++index;
  }
}

}  // namespace

std::string BreaksLine::text() const { return printable("# breaks: " + join(rules, ", ")) + note; }

bool is_case_id(std::string_view name) {
  const std::string_view subject = name.substr(0, name.find('.'));
  return std::ranges::count(split("shader program pipeline arb search", ' '), subject) > 0;
}

bool KnownFailure::is_for(const Target& target) const {
  return prefix.empty() || prefix == target.profile + '/' || prefix == lower(target.id) + '/';
}

bool CasePattern::matches(const std::string& id) const { return RE2::PartialMatch(id, *regex); }

std::vector<KnownFailure> parse_fails(std::string_view text, const std::string& file) {
  std::vector<KnownFailure> fails;
  std::map<std::string, size_t> first_of;
  for_each_entry(text, file, [&](std::string_view line, const Entry& entry) {
    const auto [name, verdict] = parse_entry(line, entry.place);
    if (!is_failure(verdict)) return;
    const size_t start = name.rfind('/') + 1;
    fails.push_back({entry, name.substr(0, start), name.substr(start), verdict});
    const KnownFailure& first = fails[first_of.try_emplace(name, fails.size() - 1).first->second];
    if (first.verdict != verdict && is_case_id(first.id))
      throw Error("{}: {} has another status at {}", entry.place, name, first.place);
  });
  return fails;
}

std::vector<CasePattern> parse_patterns(std::string_view text, const std::string& file) {
  RE2::Options syntax(RE2::Quiet);
  syntax.set_case_sensitive(false);
  syntax.set_max_mem(kPatternMemory);
  std::vector<CasePattern> patterns;
  for_each_entry(text, file, [&](std::string_view line, const Entry& entry) {
    const std::string pattern(without_comment(line));
    if (pattern.size() > kPatternLimit)
      throw Error("{}: longer than the limit of {} characters", entry.place, kPatternLimit);
    if (patterns.size() == kMostPatterns)
      throw Error("{}: more than the limit of {} patterns", entry.place, kMostPatterns);
    auto regex = std::make_shared<const RE2>(pattern, syntax);
    if (!regex->ok()) {
      throw Error(
          "{}: \"{}\" is not a regular expression: {}", entry.place, pattern,
          pattern.starts_with('*') ? "write .* where a shell pattern has *" : regex->error());
    }
    patterns.push_back({entry, std::move(regex)});
  });
  return patterns;
}

std::string read_baseline_file(const fs::path& file) {
  return fs::exists(file) ? read_text(file, kFileLimit) : "";
}

fs::path baseline_folder(const fs::path& folder, const Target& target) {
  const std::string release = release_name(target.version);
  return !release.empty() && fs::is_directory(folder / release) ? folder / release : folder;
}

std::string device_stem(const Target& target) { return file_stem(target.device); }
std::string target_stem(const Target& target) {
  return file_stem(target.device + '-' + target.profile);
}

}  // namespace infolog
