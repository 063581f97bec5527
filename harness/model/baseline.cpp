#include "harness/model/baseline.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "harness/model/error.hpp"
#include "harness/model/escape.hpp"
#include "harness/model/text.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

constexpr size_t kFileLimit = size_t{1} << 20;
constexpr size_t kPatternLimit = 500;
constexpr size_t kMostPatterns = 2000;
constexpr int kPatternMemory = 256 << 10;
constexpr std::string_view kSkippedBy = "skipped by ";
// The one comment that is ours, and goes when its entry goes.
constexpr std::string_view kOwnComment = "# breaks: ";

std::string_view without_comment(std::string_view line) {
  return trim(line.substr(0, line.find('#')));
}

/// A spreadsheet may put quotes around a field.
std::string field_text(std::string_view field) {
  field = trim(field);
  const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
  return lower(quoted ? trim(field.substr(1, field.size() - 2)) : field);
}

std::optional<std::pair<std::string, Verdict>> parse_entry(std::string_view line,
                                                           const std::string& place) {
  std::vector<std::string> fields;
  for (const std::string_view field : split(without_comment(line), ',')) {
    fields.push_back(field_text(field));
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
  if (fields.empty()) return std::nullopt;
  for (const Verdict verdict : {Verdict::fail, Verdict::crash, Verdict::timeout}) {
    if (fields.size() == 2 && !fields[0].empty() && fields[1] == name_of(verdict)) {
      return std::pair(fields[0], verdict);
    }
  }
  throw Error("{}: expected case,Fail or case,Crash or case,Timeout, but found \"{}\"", place,
              abridge(trim(line), 100));
}

std::string entry_for(const Result& result) {
  std::string status(name_of(result.verdict));
  status[0] = static_cast<char>(std::toupper(status[0]));
  return result.id + ',' + status;
}

/// A subfolder named after the driver's release, if there is one, replaces the folder.
fs::path folder_for(const fs::path& folder, const Target& target) {
  const std::string release = release_name(target.version);
  return !release.empty() && fs::is_directory(folder / release) ? folder / release : folder;
}

/// A results file is input like any other: its names must not lead out of the folder.
std::string file_stem(std::string name) {
  for (char& c : name) {
    if (!is_alphanumeric(c, "._-")) c = '-';
  }
  return name;
}

std::string stem_of(const Target& target) {
  return file_stem(target.device + '-' + target.profile);
}

std::string read_if_present(const fs::path& file) {
  return fs::exists(file) ? read_text(file, kFileLimit) : "";
}

const CasePattern* first_match(const std::vector<CasePattern>& patterns, const std::string& id) {
  const auto found = std::ranges::find_if(
      patterns, [&](const CasePattern& pattern) { return pattern.matches(id); });
  return found == patterns.end() ? nullptr : &*found;
}

std::string updated_fails(const fs::path& file, const Target& target) {
  std::map<std::string_view, const Result*> unlisted;
  for (const Result& result : target.results) {
    const bool ran = result.verdict != Verdict::error && !result.reason.starts_with(kSkippedBy);
    if (ran && !result.flaky() && result.standing != Standing::known_flake) {
      unlisted[result.id] = &result;
    }
  }
  const std::string old_text = read_if_present(file);
  parse_fails(old_text, file);
  std::vector<std::string> lines;
  if (!fs::exists(file)) lines.push_back("# Known failures of " + printable(target.id) + '.');
  std::set<std::string> listed;
  for (const std::string_view line : split_lines(old_text)) {
    const auto entry = parse_entry(line, file);
    const auto found = entry ? unlisted.find(entry->first) : unlisted.end();
    if (entry) listed.insert(entry->first);
    if (found == unlisted.end() || found->second->verdict == entry->second) {
      lines.emplace_back(line);
      continue;
    }
    const std::string comment(line.substr(std::min(line.find('#'), line.size())));
    if (is_failure(found->second->verdict)) {
      lines.push_back(entry_for(*found->second) + (comment.empty() ? "" : " " + comment));
      continue;
    }
    if (!lines.empty() && lines.back().starts_with(kOwnComment)) lines.pop_back();
    if (!comment.empty()) lines.push_back(comment);
  }
  for (const auto& [id, result] : unlisted) {
    if (!is_failure(result->verdict) || listed.contains(result->id)) continue;
    if (!result->broken.empty()) {
      lines.push_back(printable(format("{}{}", kOwnComment, fmt::join(result->broken, ", "))));
    }
    lines.push_back(printable(entry_for(*result)));
  }
  return format("{}\n", fmt::join(lines, "\n"));
}

std::string updated_flakes(const fs::path& file, const Target& target) {
  std::string text = fs::exists(file)
                         ? read_text(file, kFileLimit)
                         : "# Cases that may pass or fail: a regular expression a line.\n";
  const std::vector<CasePattern> patterns = parse_patterns(text, file);
  for (const Result& result : target.results) {
    if (!result.flaky() || first_match(patterns, result.id) != nullptr) continue;
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    text += format("^{}$\n", fmt::join(split(printable(result.id), '.'), "\\."));
  }
  return text;
}

}  // namespace

bool CasePattern::matches(const std::string& id) const { return RE2::PartialMatch(id, *regex); }

std::map<std::string, KnownFailure> parse_fails(std::string_view text, const std::string& file) {
  std::map<std::string, KnownFailure> fails;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    const std::string place = format("{}:{}", file, ++number);
    const auto entry = parse_entry(line, place);
    if (!entry) continue;
    const auto& [id, verdict] = *entry;
    const KnownFailure& first = fails.try_emplace(id, KnownFailure{verdict, place}).first->second;
    if (first.verdict != verdict) {
      throw Error("{}: {} has another status at {}", place, id, first.place);
    }
  }
  return fails;
}

std::vector<CasePattern> parse_patterns(std::string_view text, const std::string& file) {
  RE2::Options syntax(RE2::Quiet);
  syntax.set_case_sensitive(false);
  syntax.set_max_mem(kPatternMemory);
  std::vector<CasePattern> patterns;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    const std::string place = format("{}:{}", file, ++number);
    const std::string pattern(without_comment(line));
    if (pattern.empty()) continue;
    if (pattern.size() > kPatternLimit) {
      throw Error("{}: longer than the limit of {} characters", place, kPatternLimit);
    }
    if (patterns.size() == kMostPatterns) {
      throw Error("{}: more than the limit of {} patterns", place, kMostPatterns);
    }
    auto regex = std::make_shared<const RE2>(pattern, syntax);
    if (!regex->ok()) {
      throw Error(
          "{}: \"{}\" is not a regular expression: {}", place, pattern,
          pattern.starts_with('*') ? "write .* where a shell pattern has *" : regex->error());
    }
    patterns.push_back({std::move(regex), place});
  }
  return patterns;
}

Baseline::Baseline(const fs::path& folder, const Target& target) {
  const fs::path base = folder_for(folder, target);
  const fs::path fails = base / (stem_of(target) + "-fails.txt");
  if (!fs::exists(fails)) absent_file_ = fails;
  fails_ = parse_fails(read_if_present(fails), fails);
  for (const std::string& stem : {stem_of(target), file_stem(target.device), std::string("all")}) {
    for (const auto& [patterns, suffix] :
         {std::pair(&skips_, "-skips.txt"), std::pair(&flakes_, "-flakes.txt")}) {
      const fs::path file = base / (stem + suffix);
      std::ranges::move(parse_patterns(read_if_present(file), file), std::back_inserter(*patterns));
    }
  }
}

std::optional<Result> Baseline::skip(const std::string& case_id) const {
  const CasePattern* pattern = first_match(skips_, case_id);
  if (pattern == nullptr) return std::nullopt;
  return Result{
      .id = case_id, .verdict = Verdict::skip, .reason = std::string(kSkippedBy) + pattern->place};
}

Standing Baseline::standing_of(const Result& result) const {
  const auto entry = fails_.find(result.id);
  const bool listed = entry != fails_.end();
  if (listed && entry->second.verdict == result.verdict) return Standing::known;
  if (!listed && !is_failure(result.verdict)) return Standing::unlisted;
  if (first_match(flakes_, result.id) != nullptr) return Standing::known_flake;
  const bool no_longer_fails =
      !is_failure(result.verdict) && result.verdict != Verdict::error && !skip(result.id);
  return no_longer_fails ? Standing::unexpected_pass : Standing::unlisted;
}

std::vector<std::string> Baseline::unmatched(const std::vector<std::string>& case_ids) const {
  std::vector<std::string> notices;
  for (const auto& [id, entry] : fails_) {
    if (std::ranges::find(case_ids, id) == case_ids.end()) {
      notices.push_back(format("{}: {} matches no case", entry.place, id));
    }
  }
  for (const auto* patterns : {&skips_, &flakes_}) {
    for (const CasePattern& pattern : *patterns) {
      const auto is_match = [&](const auto& id) { return pattern.matches(id); };
      if (std::ranges::none_of(case_ids, is_match)) {
        notices.push_back(pattern.place + ": the pattern matches no case");
      }
    }
  }
  return notices;
}

std::vector<fs::path> write_baselines(const fs::path& folder, const Run& run) {
  std::map<fs::path, std::vector<OutputFile>> by_folder;
  std::map<fs::path, std::string> owners;
  for (const Target& target : run.targets) {
    const fs::path base = folder_for(folder, target);
    const std::string stem = stem_of(target);
    if (const auto [owner, is_new] = owners.emplace(base / stem, target.id); !is_new) {
      throw Error("{} and {} would share {}-fails.txt; give each machine's results on their own",
                  owner->second, target.id, stem);
    }
    std::vector<OutputFile>& files = by_folder[base];
    files.push_back({stem + "-fails.txt", "", updated_fails(base / (stem + "-fails.txt"), target)});
    files.push_back(
        {stem + "-flakes.txt", "", updated_flakes(base / (stem + "-flakes.txt"), target)});
    if (!fs::exists(base / (stem + "-skips.txt"))) {
      files.push_back(
          {stem + "-skips.txt", "", "# Cases not to run: a regular expression a line.\n"});
    }
  }
  std::vector<fs::path> written;
  for (const auto& [base, files] : by_folder) {
    write_output(base, files);
    for (const OutputFile& file : files) written.push_back(base / file.name);
  }
  return written;
}

}  // namespace infolog
