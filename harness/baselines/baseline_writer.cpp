#include "harness/baselines/baseline_writer.hpp"

#include <set>

#include "harness/base/error.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/files.hpp"
#include "harness/base/text.hpp"
#include "harness/baselines/baseline_file.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

std::string entry_for(const Result& result) {
  std::string status(name_of(result.verdict));
  status[0] = static_cast<char>(std::toupper(status[0]));
  return printable(result.id) + ',' + status;
}

/// Whether the result says what to expect of the case next time.
bool is_steady(const Result& result) {
  return was_exercised(result.verdict) && !result.flaky() &&
         result.standing != Standing::known_flake;
}

/// A file being edited. Element i holds the lines that replace the original line i, if any.
using Lines = std::vector<std::vector<std::string>>;

void update_entry(Lines& lines, const KnownFailure& entry, const Result& result) {
  const std::string old = lines[entry.index].front();
  const std::string comment = old.substr(std::min(old.find('#'), old.size()));
  std::vector<std::string>& own = lines[entry.index];
  if (!is_failure(result.verdict)) {
    own.assign(comment.empty() ? 0 : 1, comment);
  } else if (result.verdict != entry.verdict) {
    own = {entry_for(result) + (comment.empty() ? "" : ' ' + comment)};
  }
  const BreaksLine breaks{
      .rules = is_failure(result.verdict) ? result.broken : std::vector<std::string>(),
      .note = entry.breaks ? entry.breaks->note : ""};
  if (entry.breaks) lines[entry.breaks->index].clear();
  std::vector<std::string>& above = entry.breaks ? lines[entry.breaks->index] : own;
  const size_t note = breaks.note.find_first_not_of(" \t,.;:-#");
  if (!breaks.rules.empty()) {
    above.insert(above.begin(), breaks.text());
  } else if (note != std::string::npos) {
    above.insert(above.begin(), "# " + breaks.note.substr(note));
  }
}

std::string updated_fails(const fs::path& file, const Target& target) {
  const std::string text = read_baseline_file(file);
  Lines lines;
  for (const std::string_view line : split_lines(text)) lines.push_back({std::string(line)});
  if (!fs::exists(file)) {
    lines.push_back({"# Known failures of " + printable(target.id) + '.'});
    if (!target.software) lines.push_back({std::string(kHardwareMark)});
  }
  std::map<std::string_view, const Result*> steady;
  for (const Result& result : target.results) {
    if (is_steady(result)) steady[result.id] = &result;
  }
  std::set<std::string> listed;
  for (const KnownFailure& entry : parse_fails(text, file)) {
    if (!entry.is_for(target)) continue;
    listed.insert(entry.id);
    if (const auto found = steady.find(entry.id); found != steady.end())
      update_entry(lines, entry, *found->second);
  }
  for (const auto& [id, result] : steady) {
    if (!is_failure(result->verdict) || listed.contains(result->id)) continue;
    if (!result->broken.empty()) lines.push_back({BreaksLine{.rules = result->broken}.text()});
    lines.push_back({entry_for(*result)});
  }
  std::string updated;
  for (const std::vector<std::string>& some : lines) {
    for (const std::string& line : some) updated += line + '\n';
  }
  return updated;
}

std::string updated_flakes(const fs::path& file, const Target& target) {
  std::string text = fs::exists(file)
                         ? read_baseline_file(file)
                         : "# Cases that may pass or fail: a regular expression a line.\n";
  const std::vector<CasePattern> patterns = parse_patterns(text, file);
  for (const Result& result : target.results) {
    const auto is_covered = [&](const CasePattern& it) {
      return it.breaks && it.breaks->rules == result.broken && it.matches(result.id);
    };
    if (!is_recordable_flake(result) || std::ranges::any_of(patterns, is_covered)) continue;
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    text += format("{}\n^{}$\n", BreaksLine{.rules = result.broken}.text(),
                   join(split(printable(result.id), '.'), "\\."));
  }
  return text;
}

}  // namespace

bool is_steady_failure(const Result& result) {
  return is_steady(result) && is_failure(result.verdict);
}

bool is_recordable_flake(const Result& result) {
  return result.flaky() && result.verdict == Verdict::fail && !result.broken.empty();
}

std::vector<fs::path> write_baselines(const fs::path& folder, const Run& run, Flakes flakes) {
  std::map<fs::path, std::vector<OutputFile>> by_folder;
  std::map<fs::path, std::string> owners;
  for (const Target& target : run.targets) {
    const fs::path base = baseline_folder(folder, target);
    const std::string stem = target_stem(target);
    if (const auto [owner, is_new] = owners.emplace(base / stem, target.id); !is_new) {
      throw Error("{} and {} would share {}-fails.txt; give each machine's results on their own",
                  owner->second, target.id, stem);
    }
    std::vector<OutputFile>& files = by_folder[base];
    files.push_back({stem + "-fails.txt", "", updated_fails(base / (stem + "-fails.txt"), target)});
    if (flakes == Flakes::record) {
      files.push_back(
          {stem + "-flakes.txt", "", updated_flakes(base / (stem + "-flakes.txt"), target)});
    }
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
