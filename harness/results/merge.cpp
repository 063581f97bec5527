#include "harness/results/merge.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_set>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

/// Collects items in order of first appearance.
template <class Item>
class Union {
 public:
  explicit Union(std::vector<Item>& items) : items_(items) {}
  void add(std::vector<Item>& more, auto key_of) {
    for (Item& item : more) {
      if (keys_.insert(std::invoke(key_of, item)).second) items_.push_back(std::move(item));
    }
  }

 private:
  std::vector<Item>& items_;
  std::unordered_set<std::string> keys_;
};

std::string id_with(const Target& target, const std::string& column) {
  return column + target.id.substr(target.column().size());
}

/// Puts the columns of one device side by side, whichever machines they come from.
void gather_by_device(std::vector<Target>& targets) {
  std::map<std::string, size_t> places;
  for (const Target& target : targets) places.emplace(target.device, places.size());
  std::ranges::stable_sort(targets, {}, [&](const Target& it) { return places.at(it.device); });
}

void make_ids_unique(std::vector<Target>& targets) {
  std::map<std::string, int> uses;
  for (const Target& target : targets) ++uses[target.id];
  std::map<std::string, int> taken;
  for (Target& target : targets) {
    std::string column = target.device;
    if (uses[target.id] > 1 && !target.machine.empty()) column += '@' + slug(target.machine);
    std::string id = id_with(target, column);
    for (int& copies = taken[id]; ++copies > 1;) {
      id = id_with(target, format("{}~{}", column, copies));
      if (taken[id]++ == 0) break;
    }
    target.id = id;
  }
}

/// Whether the two ran different cases on the very same driver, as the shards of a run do.
bool are_parts_of_one(const Target& one, const Target& other) {
  const auto driver_of = [](const Target& it) {
    return std::tie(it.renderer, it.version, it.platform, it.environment, it.options, it.suite,
                    it.has_baseline);
  };
  if (driver_of(one) != driver_of(other) || !one.searched.empty() || !other.searched.empty() ||
      !other.samples.empty())
    return false;
  std::unordered_set<std::string_view> ids;
  for (const Result& result : one.results) ids.insert(result.id);
  return std::ranges::none_of(other.results, [&](const Result& it) { return ids.contains(it.id); });
}

void add_part(Target& whole, Target part) {
  std::ranges::move(part.results, std::back_inserter(whole.results));
  whole.add_exercised(part.exercised);
  whole.abandoned |= part.abandoned;
  if (whole.teardown.empty()) whole.teardown = part.teardown;
  if (!contains(whole.output, part.output)) whole.output += part.output;
}

}  // namespace

Run merge(std::vector<Run> runs) {
  Run merged;
  Union rules(merged.rules);
  Union families(merged.families);
  Union cases(merged.cases);
  Union samples(merged.samples);
  Union not_done(merged.not_done);
  Union notices(merged.notices);
  Union unavailable(merged.unavailable);
  std::map<std::string, std::vector<size_t>> by_origin;
  std::set<std::string> suites;
  size_t copies = 0;
  for (Run& run : runs) {
    merged.incomplete |= run.incomplete;
    rules.add(run.rules, &RuleInfo::id);
    families.add(run.families, &FamilyInfo::name);
    cases.add(run.cases, &CaseInfo::id);
    samples.add(run.samples, &Sample::name);
    not_done.add(run.not_done, [](const Obstacle& it) { return it.machine + '\n' + it.reason; });
    notices.add(run.notices, std::identity{});
    unavailable.add(run.unavailable, [](const Unavailable& it) { return it.name + it.reason; });
    for (Target& target : run.targets) {
      target.id = id_with(target, target.device);
      std::vector<size_t>& alike = by_origin[target.id + '\n' + target.machine];
      // Without a date there is no telling a copy from an equal run.
      const auto is_copy = [&](size_t i) { return merged.targets[i] == target; };
      if (!target.date.empty() && std::ranges::any_of(alike, is_copy)) {
        ++copies;
        continue;
      }
      const auto whole = std::ranges::find_if(
          alike, [&](size_t i) { return are_parts_of_one(merged.targets[i], target); });
      if (whole != alike.end()) {
        add_part(merged.targets[*whole], std::move(target));
        continue;
      }
      if (!target.suite.empty()) suites.insert(target.suite);
      alike.push_back(merged.targets.size());
      merged.targets.push_back(std::move(target));
    }
  }
  gather_by_device(merged.targets);
  make_ids_unique(merged.targets);
  std::vector<std::string> own;
  if (suites.size() > 1) {
    own.push_back(format(
        "These results come from different suite versions ({}). They are lined up by case id.",
        fmt::join(suites, ", ")));
  } else if (std::ranges::any_of(merged.targets, [&](const Target& target) {
               return target.results.size() != merged.cases.size() && target.searched.empty();
             })) {
    own.emplace_back("Not every target ran the same cases. They are lined up by case id.");
  }
  if (copies > 0) own.push_back(count_of(copies, "repeated target") + " counted once.");
  notices.add(own, std::identity{});
  return merged;
}

}  // namespace infolog
