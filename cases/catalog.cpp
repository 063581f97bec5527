#include "cases/catalog.hpp"

#include <algorithm>

#include "cases/chapters.hpp"

namespace infolog {
namespace {

/// A row lists the rules of all its getters; an id's prefix says which getters a rule is for.
bool concerns(const Rule& rule, const Getter& getter) {
  constexpr std::pair<std::string_view, unsigned> kPrefixes[] = {
      {"shader-log.compile.per-object", kEvery},
      {"shader-log.", kShaders},
      {"program-log.", kPrograms},
      {"pipeline-", kPipelines},
      {"arb-log.", kArb},
      {"object.name.", kCore},
      {"shared.log.visible-after-rebind", kPrograms},
  };
  for (const auto& [prefix, getters] : kPrefixes) {
    if (rule.id.starts_with(prefix)) return (getters & getter.id) != 0;
  }
  return true;
}

}  // namespace

void Case::run(Probe& probe) const {
  const bool wants_no_compiler =
      std::ranges::any_of(needs, [](const gl::Need& it) { return &it == &need::no_compiler; });
  for (const Getter* getter : getters) {
    probe.attempt([&] {
      probe.require(getter->need);
      if (!wants_no_compiler) probe.require(need::compiler);
      for (const gl::Need& need : needs) probe.require(need);
      probe.set_getter(getter->subject);
      probe.clear_errors();
      body(probe, *getter);
    });
  }
  if (const std::string& name = probe.missing_entry_point(); !name.empty()) {
    probe.expect("entry-point.exists"_rule, "addresses for " + name,
                 is(Int(0, {Op::has_entry_point, 0, name}), 1));
  }
}

CaseInfo Case::info() const {
  CaseInfo info{id, about, {}};
  for (const Rule& rule : rules) info.rules.emplace_back(rule.id);
  return info;
}

void Catalog::add(std::string_view family, const Description& description,
                  const std::function<void(Probe&, const Getter&)>& body) {
  std::string_view subject;
  for (const Getter& getter : all_getters()) {
    if ((description.on & getter.id) == 0) continue;
    if (std::exchange(subject, getter.subject) != getter.subject) {
      cases.push_back({.id = format("{}.{}.{}", subject, family, description.name),
                       .about = description.about,
                       .needs = description.needs,
                       .body = body,
                       .undefined = family == kUndefined,
                       .includes = description.includes});
    }
    Case& added = cases.back();
    added.getters.push_back(&getter);
    added.rules.clear();

    std::ranges::copy_if(description.rules, std::back_inserter(added.rules), [&](const Rule& rule) {
      return description.uses_every_getter ||
             std::ranges::any_of(added.getters,
                                 [&](const Getter* it) { return concerns(rule, *it); });
    });
  }
}

const std::vector<Case>& all_cases() {
  static const std::vector<Case> cases = [] {
    Catalog catalog;
    for (const Chapter& chapter : all_chapters()) {
      for (const FamilyEntry& family : chapter.families) family.add(catalog);
    }
    return std::move(catalog.cases);
  }();
  return cases;
}

const Case* find_case(std::string_view id) {
  static const auto index = [] {
    std::unordered_map<std::string_view, const Case*> by_id;
    for (const Case& any : all_cases()) by_id.emplace(any.id, &any);
    return by_id;
  }();
  const auto found = index.find(id);
  return found == index.end() ? nullptr : found->second;
}

}  // namespace infolog
