// The commands that only read the table of cases.
#include <algorithm>

#include "cases/search/search.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "harness/base/text.hpp"
#include "reports/terminal.hpp"

namespace infolog {
namespace {

std::string rule_text(const Rule& rule) {
  constexpr const char* kConsequences[] = {"a breach is a failure", "a breach is a failure",
                                           "a breach is a warning", "the answer is only recorded"};
  return format("{}\n", rule.id) + hanging_indent("  ", rule.summary) +
         hanging_indent("  strength  ", format("{}: {}", name_of(rule.strength),
                                               kConsequences[static_cast<size_t>(rule.strength)])) +
         hanging_indent("  scope     ", rule.scope) + hanging_indent("  clauses   ", rule.clauses);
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
  std::string text = found.id + '\n' + hanging_indent("  ", found.about) +
                     hanging_indent("  getter    ", join(getters, ", ")) +
                     hanging_indent("  needs     ", join(needs, "; "));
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
    print(info.id + '\n' + hanging_indent("  ", info.about));
    for (const std::string& rule : info.rules) print('\n' + rule_text(*find_rule(rule)));
    return kAsExpected;
  }
  const Rule* rule = rule_named(id);
  if (rule == nullptr) {
    throw Error("{} is neither a case nor a rule; `infolog list` shows the cases",
                options.operands.front());
  }
  std::vector<std::string_view> cases;
  for (const Case& any : all_cases()) {
    if (std::ranges::any_of(any.rules, [&](const Rule& it) { return &it == rule; })) {
      cases.emplace_back(any.id);
    }
  }
  print(rule_text(*rule) + hanging_indent("  cases     ", join(cases, " ")));
  return kAsExpected;
}

}  // namespace infolog
