// The commands that only read the table of cases.
#include <algorithm>
#include <set>

#include "cases/advice.hpp"
#include "cases/chapters.hpp"
#include "cases/search/search.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "harness/base/text.hpp"
#include "reports/clauses.hpp"

namespace infolog {
namespace {

/// Nothing for an empty text.
std::string field(std::string_view label, std::string_view text) {
  return text.empty() ? "" : screen().field(label, text);
}

std::string rule_text(const Rule& rule) {
  constexpr const char* kConsequences[] = {"a breach is a failure", "a breach is a failure",
                                           "a breach is a warning", "the answer is only recorded"};
  const RuleInfo info = info_of(rule);
  std::string text =
      format("{}\n", rule.id) + field("  ", rule.summary) +
      field("  strength  ", format("{}: {}", name_of(rule.strength),
                                   kConsequences[static_cast<size_t>(rule.strength)])) +
      field("  scope     ", rule.scope) + field("  if broken ", info.fault) +
      field("  advice    ", info.advice);
  for (const Clause& clause : clauses_of(info))
    text += field("  clause    ", clause.text) + field("    ", clause.address);
  return text;
}

std::string family_text(const Chapter& chapter, const FamilyEntry& family) {
  std::string text = format("{}\n", family.name) + field("  ", family.title) +
                     field("  chapter   ", chapter.title) + '\n';
  std::set<std::string_view> rows;
  std::set<std::string_view> rules;
  for (const Case& any : all_cases()) {
    if (family_of(any.id) != family.name) continue;
    for (const Rule& rule : any.rules) rules.insert(rule.id);
    const std::string_view row = split(any.id, '.').back();
    if (rows.insert(row).second) text += field(format("  {:24} ", row), any.about);
  }
  return text + '\n' + field("  rules     ", join(rules, " ")) +
         field("  to run    ", format("infolog run --case '*.{}.*'", family.name));
}

std::string case_text(const Case& found) {
  std::vector<std::string_view> getters;
  std::vector<std::string_view> needs = {found.getters.front()->need.what};
  for (const Getter* getter : found.getters) {
    if (getters.empty() || getters.back() != getter->log.name) {
      getters.emplace_back(getter->log.name);
    }
  }
  for (const gl::Need& need : found.needs) {
    if (!need.what.empty()) needs.push_back(need.what);
  }
  std::string text = found.id + '\n' + field("  ", found.about) +
                     field("  getter    ", join(getters, ", ")) +
                     field("  needs     ", join(needs, "; "));
  for (const Rule& rule : found.rules) text += '\n' + rule_text(rule);
  return found.undefined
             ? text
             : text + "\nEvery read that the case makes is held to the any-log rules as well.\n";
}

/// A rule for every getter may be asked for under one getter's name: shader-log.read.complete.
const Rule* rule_named(const std::string& id) {
  const size_t dash = id.find("-log.");
  const Rule* rule = find_rule(id);
  return rule != nullptr || dash == std::string::npos ? rule : find_rule("any" + id.substr(dash));
}

}  // namespace

ExitStatus list_command(const Options& options) {
  std::string ids;
  for (const Case* selected : select_cases(options.cases)) ids += selected->id + '\n';
  print(ids);
  return kAsExpected;
}

ExitStatus explain_command(const Options& options) {
  const std::string id = lower(trim(options.operands.front()));
  if (const Case* found = find_case(id)) {
    print(case_text(*found));
    return kAsExpected;
  }
  if (id.starts_with(kSearchPrefix)) {
    const CaseInfo info = search::describe_result(id);
    print(info.id + '\n' + field("  ", info.about));
    for (const std::string& rule : info.rules) print('\n' + rule_text(*find_rule(rule)));
    return kAsExpected;
  }
  for (const Chapter& chapter : all_chapters()) {
    const auto family = std::ranges::find(chapter.families, id, &FamilyEntry::name);
    if (family == chapter.families.end()) continue;
    print(family_text(chapter, *family));
    return kAsExpected;
  }
  const Rule* rule = rule_named(id);
  if (rule == nullptr) {
    throw Error("{} is no case, family or rule; `infolog list` shows the cases",
                options.operands.front());
  }
  std::vector<std::string_view> cases;
  for (const Case& any : all_cases()) {
    if (std::ranges::any_of(any.rules, [&](const Rule& it) { return &it == rule; })) {
      cases.emplace_back(any.id);
    }
  }
  print(rule_text(*rule) + field("  cases     ", join(cases, " ")));
  return kAsExpected;
}

}  // namespace infolog
