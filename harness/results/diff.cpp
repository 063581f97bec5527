#include "harness/results/diff.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "harness/base/format.hpp"

namespace infolog {
namespace {

using PairingKey = std::string (*)(const Target&);

// Keys for pairing targets, strictest first. None has a version, so pairs survive a driver upgrade.
constexpr PairingKey kPairingKeys[] = {
    [](const Target& it) { return it.id + '@' + it.machine; },
    [](const Target& it) { return it.device + '@' + it.machine; },
    [](const Target& it) { return it.device; },
    [](const Target& it) { return renderer_name(it.renderer) + '@' + it.machine; },
    [](const Target& it) { return renderer_name(it.renderer); },
};

/// A driver that fell back to software keeps its name, but is not the device that it was.
std::string key_with_kind(PairingKey key, const Target& target) {
  return format("{}/{}/{}", key(target), target.profile, target.software);
}

std::map<const Target*, const Target*> pair_up(const Run& before, const Run& after) {
  std::map<const Target*, const Target*> successor;
  std::map<const Target*, bool> taken;
  for (const PairingKey key : kPairingKeys) {
    std::map<std::string, std::deque<const Target*>> free;
    for (const Target& target : after.targets) {
      if (!taken[&target]) free[key_with_kind(key, target)].push_back(&target);
    }
    for (const Target& target : before.targets) {
      std::deque<const Target*>& candidates = free[key_with_kind(key, target)];
      if (successor.contains(&target) || candidates.empty()) continue;
      successor[&target] = candidates.front();
      taken[candidates.front()] = true;
      candidates.pop_front();
    }
  }
  return successor;
}

int severity(const Result* result) {
  if (result == nullptr) return 0;
  if (is_failure(result->verdict)) return result->verdict == Verdict::fail ? 2 : 3;
  return result->verdict == Verdict::warn ? 1 : 0;
}

bool breaks_more(const Result& result, const Result& other) {
  return std::ranges::any_of(result.broken,
                             [&](const std::string& rule) { return !other.breaks(rule); });
}

std::string describe(const Result* result) {
  if (result == nullptr) return "not run";
  const std::string detail = result->broken.empty() ? result->reason : join(result->broken, ", ");
  return format(fmt::runtime(detail.empty() ? "{}" : "{} ({})"), name_of(result->verdict), detail);
}

std::vector<Change>* list_for(Diff& diff, const Result* before, const Result* after) {
  const bool covered_before = before != nullptr && was_exercised(before->verdict);
  // The fault is as it was, and only counts against another case now.
  const auto was_broken = [&](const GeneralFault& it) { return before->breaks(it.rule); };
  if (covered_before && after != nullptr && after->broken.empty() &&
      std::ranges::any_of(after->general_faults, was_broken))
    return nullptr;
  if (after == nullptr || !was_exercised(after->verdict)) {
    return covered_before ? &diff.lost_coverage : nullptr;
  }
  if (severity(after) > severity(before)) return &diff.regressions;
  if (!covered_before) return nullptr;
  if (severity(after) < severity(before)) return &diff.fixes;
  if (breaks_more(*after, *before)) return &diff.regressions;
  return breaks_more(*before, *after) ? &diff.fixes : nullptr;
}

void compare(Diff& diff, const Target& before, const Target& after) {
  const auto record = [&](const std::string& id, const Result* old, const Result* now) {
    if (std::vector<Change>* list = list_for(diff, old, now)) {
      list->push_back({after.id, id, describe(old), describe(now)});
    }
  };
  std::unordered_map<std::string_view, const Result*> remaining;
  for (const Result& result : before.results) remaining[result.id] = &result;
  for (const Result& result : after.results) {
    const auto old = remaining.extract(result.id);
    record(result.id, old ? old.mapped() : nullptr, &result);
  }
  for (const Result& result : before.results) {
    if (!remaining.contains(result.id)) continue;
    if (severity(&result) > 0 && result.id.starts_with(kSearchPrefix) && !after.searched.empty()) {
      diff.fixes.push_back({after.id, result.id, describe(&result), "not found"});
    } else {
      record(result.id, &result, nullptr);
    }
  }
}

}  // namespace

Diff diff(const Run& before, const Run& after) {
  Diff result;
  const auto successor = pair_up(before, after);
  std::map<const Target*, bool> paired;
  for (const Target& old : before.targets) {
    const auto found = successor.find(&old);
    if (found == successor.end()) {
      result.vanished.push_back(format("{} ({})", old.id, old.renderer));
      continue;
    }
    const Target& now = *found->second;
    paired[&now] = true;
    if (old.id != now.id || old.version != now.version || old.renderer != now.renderer) {
      result.upgrades.push_back(format("{} ({}, {}) -> {} ({}, {})", old.id, old.renderer,
                                       old.version, now.id, now.renderer, now.version));
    }
    compare(result, old, now);
  }
  for (const Target& target : after.targets) {
    if (paired[&target]) continue;
    result.added.push_back(format("{} ({})", target.id, target.renderer));
    for (const Result& now : target.results) {
      if (is_failure(now.verdict))
        result.regressions.push_back({target.id, now.id, describe(nullptr), describe(&now)});
    }
  }
  for (const Obstacle& obstacle : after.not_done) result.not_done.push_back(obstacle.reason);
  return result;
}

}  // namespace infolog
