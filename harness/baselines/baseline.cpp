#include "harness/baselines/baseline.hpp"

#include <ranges>
#include <set>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

bool breaks_only(const Result& result, const std::vector<std::string>& rules) {
  return std::ranges::all_of(
      result.broken, [&](const std::string& rule) { return std::ranges::count(rules, rule) > 0; });
}

bool excuses(const KnownFailure& entry, const Result& result) {
  if (is_failure(result.verdict)) {
    return entry.verdict == result.verdict &&
           (!entry.breaks || breaks_only(result, entry.breaks->rules));
  }
  // The case still meets the listed fault, but a plain case now fails for it as a general fault.
  return std::ranges::any_of(result.general_faults, [&](const GeneralFault& fault) {
    return !entry.breaks || std::ranges::count(entry.breaks->rules, fault.rule) > 0;
  });
}

/// The files for this profile in the subfolders of all releases of the target's driver.
std::vector<fs::path> files_of_all_releases(const fs::path& folder, const Target& target) {
  const std::string release = release_name(target.version);
  const std::string releases = release.substr(0, release.rfind('-')) + "-[0-9]*";
  std::vector<fs::path> files;
  for (const fs::directory_entry& subfolder : fs::directory_iterator(folder)) {
    if (!subfolder.is_directory() || !matches(releases, subfolder.path().filename())) continue;
    for (const fs::path& file : fs::directory_iterator(subfolder)) {
      if (file.string().ends_with('-' + target.profile + "-fails.txt")) files.push_back(file);
    }
  }
  return files;
}

}  // namespace

Baseline::Baseline(const BaselineChoice& choice, const Target& target)
    : any_release_(choice.any_release) {
  if (choice.path.empty()) return;
  constexpr std::string_view kFails = "-fails.txt";
  const bool is_folder = fs::is_directory(choice.path);
  const fs::path base =
      is_folder ? baseline_folder(choice.path, target) : choice.path.parent_path();
  std::vector<std::string> stems = {"all"};
  if (is_folder) {
    stems.insert(stems.begin(), {target_stem(target), device_stem(target)});
    own_file_ = base / (stems[0] + std::string(kFails));
    made_on_hardware_ = contains(lower(read_baseline_file(own_file_)), kHardwareMark);
    add_fails(own_file_, target);
    add_fails(base / (stems[1] + std::string(kFails)), target);
  } else {
    stems.insert(stems.begin(), replaced(choice.path.filename(), kFails, ""));
    add_fails(choice.path, target);
  }
  if (any_release_ && is_folder) {
    for (const fs::path& file : files_of_all_releases(choice.path, target)) add_fails(file, target);
  }
  for (const std::string& stem : stems) {
    for (const auto& [patterns, suffix] :
         {std::pair(&skips_, "-skips.txt"), std::pair(&flakes_, "-flakes.txt")}) {
      const fs::path file = base / (stem + suffix);
      std::ranges::move(parse_patterns(read_baseline_file(file), file),
                        std::back_inserter(*patterns));
    }
  }
}

void Baseline::add_fails(const fs::path& file, const Target& target) {
  has_fails_file_ |= fs::exists(file);
  for (const KnownFailure& entry : parse_fails(read_baseline_file(file), file)) {
    if (entry.is_for(target)) fails_.emplace(entry.id, entry);
  }
}

std::optional<Result> Baseline::skip(const std::string& case_id) const {
  const auto pattern =
      std::ranges::find_if(skips_, [&](const CasePattern& it) { return it.matches(case_id); });
  if (pattern == skips_.end()) return std::nullopt;
  return Result{.id = case_id, .verdict = Verdict::skip, .reason = "skipped by " + pattern->place};
}

bool Baseline::is_flake(const Result& result, const std::vector<std::string>& own_rules) const {
  // A flakes file never excuses a crash or a hang.
  return result.verdict <= Verdict::fail &&
         std::ranges::any_of(flakes_, [&](const CasePattern& it) {
           return it.matches(result.id) &&
                  (!is_failure(result.verdict) ||
                   breaks_only(result, it.breaks ? it.breaks->rules : own_rules));
         });
}

Standing Baseline::standing_of(const Result& result,
                               const std::vector<std::string>& own_rules) const {
  const auto [first, last] = fails_.equal_range(result.id);
  if (std::any_of(first, last, [&](const auto& it) { return excuses(it.second, result); }))
    return Standing::known;
  const bool is_fixed = first != last && !any_release_ && was_exercised(result.verdict) &&
                        !is_failure(result.verdict);
  if (!is_fixed && !is_failure(result.verdict)) return Standing::unlisted;
  if (is_flake(result, own_rules)) return Standing::known_flake;
  return is_fixed ? Standing::unexpected_pass : Standing::unlisted;
}

bool Baseline::expects_crash(const std::string& case_id) const {
  const auto [first, last] = fails_.equal_range(case_id);
  return std::any_of(first, last,
                     [](const auto& it) { return it.second.verdict == Verdict::crash; });
}

std::optional<std::string> Baseline::enforced_fails_file() const {
  if (any_release_ || own_file_.empty() || !fs::exists(own_file_)) return std::nullopt;
  return own_file_;
}

std::vector<std::string> Baseline::notices(const Target& target,
                                           const std::vector<std::string>& all_case_ids) const {
  std::vector<std::string> notices;
  if (!own_file_.empty() && !has_fails_file_ &&
      std::ranges::any_of(target.results, &Result::unexpected)) {
    notices.push_back(format("The baseline has no file for {}: {} does not exist.", target.id,
                             own_file_.string()));
  }
  const std::set<std::string_view> known_ids(all_case_ids.begin(), all_case_ids.end());
  for (const auto& [id, entry] : fails_) {
    if ((is_case_id(id) || !entry.prefix.empty()) && !known_ids.contains(id) &&
        !id.starts_with(kSearchPrefix))
      notices.push_back(format("{}: {} matches no case", entry.place, id));
  }
  for (const Result& result : target.results) {
    const auto entry = fails_.find(result.id);
    if (any_release_ || entry == fails_.end() || was_exercised(result.verdict) ||
        result.standing == Standing::known)
      continue;
    notices.push_back(format("{}: {} was not judged this time: {}", entry->second.place, result.id,
                             result.reason));
  }
  // A file that suites share has many patterns for the others, so each file gets one notice.
  std::map<std::string, std::vector<std::string_view>> idle;
  for (const auto* patterns : {&skips_, &flakes_}) {
    for (const CasePattern& pattern : *patterns) {
      const auto is_match = [&](const auto& id) { return pattern.matches(id); };
      if (std::ranges::none_of(all_case_ids, is_match))
        idle[pattern.place.substr(0, pattern.place.rfind(':'))].emplace_back(pattern.place);
    }
  }
  for (const auto& [file, places] : idle) {
    notices.push_back(format(
        "{}: the pattern matches no case{}", places.front(),
        places.size() == 1 ? "" : format(", and nor do {} more in that file", places.size() - 1)));
  }
  return notices;
}

}  // namespace infolog
