#include "harness/results/earlier_results.hpp"

#include <fstream>
#include <unordered_set>

#include "harness/base/error.hpp"
#include "harness/base/files.hpp"
#include "harness/base/text.hpp"
#include "harness/results/results_file.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

/// Whether `later` has a verdict for each machine, target and case that `earlier` has one for.
bool covers(const Run& later, const Run& earlier) {
  std::map<std::string, const Target*> targets;
  for (const Target& target : later.targets) targets[target.id + '@' + target.machine] = &target;
  return std::ranges::all_of(earlier.targets, [&](const Target& old) {
    const auto now = targets.find(old.id + '@' + old.machine);
    if (now == targets.end()) return false;
    std::unordered_set<std::string_view> ids;
    for (const Result& result : now->second->results) ids.insert(result.id);
    return std::ranges::all_of(old.results, [&](const Result& it) { return ids.contains(it.id); });
  });
}

/// Nothing for a file that does not hold a run's results, such as shaders.json.
std::optional<Run> run_in(const fs::path& file) {
  try {
    return load_results(file);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Whether the file's run was interrupted or not done. Both fields are in its first 100 bytes.
bool is_cut_short(const fs::path& file) {
  std::string start(100, '\0');
  std::ifstream(file).read(start.data(), std::ssize(start));
  return contains(start, R"("incomplete":true)") || contains(start, R"("not_done":)");
}

/// Renames `file` after its date, unless `newest` or the run in `other_file` covers it.
void archive(const fs::path& file, const Run& newest, const fs::path& other_file,
             const fs::path& stem) {
  const std::optional<Run> old = run_in(file);
  if (!old || covers(newest, *old)) return;
  if (const std::optional<Run> other = run_in(other_file); other && covers(*other, *old)) return;
  const std::string name = format("{}-{}", stem.string(), slug(old->targets.front().date));
  fs::path place = name + ".json";
  for (int copy = 2; fs::exists(place); ++copy) place = format("{}-{}.json", name, copy);
  fs::rename(file, place);
}

}  // namespace

void keep_earlier_results(const fs::path& file, const Run& run) {
  if (!fs::exists(file)) return;
  const fs::path stem = fs::path(file).replace_extension(".previous");
  const fs::path previous = stem.string() + ".json";
  if (fs::exists(previous)) {
    // A run that was cut short must not displace complete results from NAME.previous.json.
    if (is_cut_short(file)) return archive(file, run, previous, stem);
    archive(previous, run, file, stem);
  }
  fs::rename(file, previous);
}

}  // namespace infolog
