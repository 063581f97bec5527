#include "reports/matrix.hpp"

#include <algorithm>
#include <set>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

std::string family_of(std::string_view case_id) {
  const std::vector<std::string_view> parts = split(case_id, '.');
  return std::string(parts.size() >= 3 ? parts[1] : parts[0]);
}

/// What two drivers must share to agree on a case.
std::string behaviour_of(const Result& result) {
  std::string behaviour(name_of(result.verdict));
  if (result.verdict != Verdict::note) return behaviour;
  for (const Finding& finding : result.findings) behaviour += finding.observed;
  return behaviour;
}

Group::Kind kind_of(const Result& result, const RuleInfo* rule, bool is_broken) {
  if (!is_broken) return Group::Kind::question;
  if (!is_failure(result.verdict) ||
      (rule != nullptr && rule->strength == Strength::should && result.verdict == Verdict::fail)) {
    return Group::Kind::warning;
  }
  return result.unexpected() ? Group::Kind::unexpected : Group::Kind::known;
}

void remark_on_search(const Target& target, size_t index,
                      std::map<std::string, std::vector<size_t>>& remarks) {
  std::vector<std::string> counts;
  uint64_t steps = 0;
  for (const Searched& searched : target.searched) {
    counts.push_back(count_of(searched.trials, searched.generator));
    steps += searched.steps;
    std::map<std::string_view, std::vector<std::string_view>> by_reason;
    for (const auto& [kinds, reason] : searched.left_out) by_reason[reason].push_back(kinds);
    for (const auto& [reason, patterns] : by_reason)
      remarks[format("Left out of {}s: {}; {}", searched.generator, join(patterns, ", "), reason)]
          .push_back(index);
  }
  remarks[format("Searched with seed {}: {} in {}", target.searched.front().seed,
                 count_of(steps, "step"), join(counts, ", "))]
      .push_back(index);
}

}  // namespace

void Tally::add(const Result* result) {
  ++total;
  if (result == nullptr) return;
  ++counts[static_cast<size_t>(result->verdict)];
  worst = std::max(worst.value_or(result->verdict), result->verdict);
  if (result->unexpected()) {
    ++unexpected;
  } else if (is_failure(result->verdict)) {
    ++known;
  }
}

std::string Tally::cell() const {
  if (!worst) return "·";
  const size_t shown =
      *worst == Verdict::note && of(Verdict::pass) == 0 ? of(Verdict::note) : of(Verdict::pass);
  return format("{} {}/{}{}", symbol_of(*worst), shown, total,
                known > 0 && known == failures() ? "*" : "");
}

std::string_view Group::label() const {
  constexpr std::string_view kLabels[] = {"FAIL", "FAIL (known)", "WARN", "NOTE"};
  return kLabels[static_cast<size_t>(kind)];
}

std::vector<size_t> Group::targets() const {
  std::set<size_t> targets;
  for (const Occurrence& occurrence : occurrences) targets.insert(occurrence.target);
  return {targets.begin(), targets.end()};
}

std::vector<std::string> Group::cases() const {
  std::vector<std::string> ids;
  // Occurrences are in the order of the cases.
  for (const Occurrence& occurrence : occurrences) {
    if (ids.empty() || ids.back() != occurrence.result->id) ids.push_back(occurrence.result->id);
  }
  return ids;
}

Matrix::Matrix(const Run& shown)
    : run(shown),
      outcome(outcome_of(run)),
      totals(run.targets.size()),
      cells_(run.cases.size() * run.targets.size()) {
  std::unordered_map<std::string_view, size_t> rows;
  std::unordered_map<std::string, size_t> family_index;
  for (size_t i = 0; i < run.cases.size(); ++i) {
    rows.emplace(run.cases[i].id, i);
    const auto [entry, is_new] = family_index.emplace(family_of(run.cases[i].id), families.size());
    if (is_new) families.push_back({entry->first, {}, std::vector<Tally>(run.targets.size())});
    families[entry->second].cases.push_back(i);
  }
  for (size_t target = 0; target < run.targets.size(); ++target) {
    for (const Result& result : run.targets[target].results) {
      cells_[rows.at(result.id) * run.targets.size() + target] = &result;
    }
    for (Family& family : families) {
      for (const size_t row : family.cases) {
        family.tallies[target].add(at(row, target));
        totals[target].add(at(row, target));
      }
    }
  }
  group_findings();
  collect_remarks();
}

void Matrix::group_findings() {
  std::unordered_map<std::string_view, const RuleInfo*> rules;
  for (const RuleInfo& rule : run.rules) rules.emplace(rule.id, &rule);
  std::map<std::pair<Group::Kind, std::string>, size_t> index;
  const auto add = [&](const std::string& rule, bool is_broken, const Occurrence& occurrence) {
    const RuleInfo* info = rules.contains(rule) ? rules[rule] : nullptr;
    const Group::Kind kind = kind_of(*occurrence.result, info, is_broken);
    const auto [entry, is_new] = index.emplace(std::pair(kind, rule), groups.size());
    if (is_new) groups.push_back({kind, rule, info, {}});
    groups[entry->second].occurrences.push_back(occurrence);
  };
  for (size_t cell = 0; cell < cells_.size(); ++cell) {
    const Result* result = cells_[cell];
    if (result == nullptr) continue;
    const size_t target = cell % run.targets.size();
    for (const std::string& rule : result->broken) {
      const auto finding = std::ranges::find(result->findings, rule, &Finding::rule);
      add(rule, true, {target, result, finding == result->findings.end() ? nullptr : &*finding});
    }
    if (result->broken.empty() && is_failure(result->verdict)) {
      add(result->reason, true, {target, result, nullptr});
    }
    for (const Finding& finding : result->findings) {
      if (std::ranges::count(result->broken, finding.rule) == 0) {
        add(finding.rule, false, {target, result, &finding});
      }
    }
  }
  std::ranges::stable_sort(groups, {}, &Group::kind);
}

void Matrix::collect_remarks() {
  for (const std::string& reason : outcome.reasons) remarks.push_back("Not done: " + reason);
  remarks.insert(remarks.end(), run.notices.begin(), run.notices.end());
  std::map<std::string, std::vector<size_t>> shared;
  for (size_t i = 0; i < run.targets.size(); ++i) {
    const Target& target = run.targets[i];
    if (!target.teardown.empty()) {
      shared["After its last case, the driver failed to shut down: " + target.teardown].push_back(
          i);
    }
    if (!target.searched.empty()) remark_on_search(target, i, shared);
    std::map<std::string, size_t> errors;
    for (const Result& result : target.results) {
      if (result.verdict == Verdict::error) ++errors[result.reason];
      for (const auto& [rule, shown_by] : result.general_faults) {
        shared[format("Other cases met the fault that {} shows ({}), and are judged without it",
                      shown_by, rule)]
            .push_back(i);
      }
      if (result.standing == Standing::unexpected_pass) {
        shared[format("Unexpected pass: {} is in the baseline, but is now {}; `infolog "
                      "baseline` records that",
                      result.id, name_of(result.verdict))]
            .push_back(i);
      }
      if (result.flaky()) {
        shared[format("Flaky: {} gave {}, then {} in a fresh worker", result.id,
                      name_of(result.verdict), name_of(result.rerun.front().verdict))]
            .push_back(i);
      }
    }
    for (const auto& [reason, count] : errors) {
      shared[format("Error in {}: {}", count_of(count, "case"), reason)].push_back(i);
    }
  }
  for (auto& [remark, targets] : shared) {
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
    remarks.push_back(format("{} ({}).", remark, fmt::join(name_targets(run, targets), ", ")));
  }
  for (const auto& [name, reason] : run.unavailable) {
    remarks.push_back(format("Unavailable: {}: {}", name, reason));
  }
}

bool Matrix::drivers_disagree(size_t case_index) const {
  std::map<std::string_view, std::string> by_profile;
  for (size_t target = 0; target < run.targets.size(); ++target) {
    const Result* result = at(case_index, target);
    if (result == nullptr || !was_exercised(result->verdict)) continue;
    const std::string behaviour = behaviour_of(*result);
    if (by_profile.emplace(run.targets[target].profile, behaviour).first->second != behaviour) {
      return true;
    }
  }
  return false;
}

std::string Matrix::headline() const {
  size_t failures = 0;
  size_t known = 0;
  size_t unexpected = 0;
  size_t warnings = 0;
  for (const Tally& tally : totals) {
    failures += tally.failures();
    known += tally.known;
    unexpected += tally.unexpected;
    warnings += tally.of(Verdict::warn);
  }
  const size_t stale = unexpected - (failures - known);
  return format("{}. {} on {}: {}{}, {}, {}", outcome.title(), count_of(run.cases.size(), "case"),
                count_of(run.targets.size(), "target"),
                count_of(failures - known, "unexpected failure"),
                stale == 0 ? "" : format(", {} unexpectedly passing", stale),
                count_of(known, "known failure"), count_of(warnings, "warning"));
}

std::string_view symbol_of(Verdict verdict) {
  constexpr std::string_view kSymbols[] = {"–", "✓", "i", "?", "!", "E", "✗", "T", "C"};
  return kSymbols[static_cast<size_t>(verdict)];
}

std::string status_of(const Result& result) {
  constexpr std::string_view kSuffixes[] = {"", " (known)", " (known flake)", " (unexpected)"};
  return std::string(name_of(result.verdict))
      .append(kSuffixes[static_cast<size_t>(result.standing)])
      .append(result.flaky() ? " (flaky)" : "");
}

std::vector<std::string> name_targets(const Run& run, const std::vector<size_t>& targets) {
  std::vector<std::string> names;
  // A device's profiles stand side by side, and `targets` is in order.
  for (size_t i = 0; i < targets.size();) {
    const std::string_view group = run.targets[targets[i]].column();
    const auto in_group = [&](size_t index) {
      return index < run.targets.size() && run.targets[index].column() == group;
    };
    const size_t first = targets[i];
    std::vector<std::string_view> profiles;
    for (; i < targets.size() && in_group(targets[i]); ++i) {
      profiles.emplace_back(run.targets[targets[i]].profile);
    }
    const bool is_whole = !in_group(first - 1) && targets[i - 1] == first + profiles.size() - 1 &&
                          !in_group(first + profiles.size());
    names.push_back(is_whole ? std::string(group)
                             : format("{}/{}", group, fmt::join(profiles, "+")));
  }
  return names;
}

std::string evidence_text(const Target& target, const Result& result) {
  std::string text = format("{} on {}{}\n", status_of(result), target.id,
                            result.reason.empty() ? "" : ": " + result.reason);
  for (const Finding& finding : result.findings) text += describe(finding) + '\n';
  if (!result.calls.empty()) text += "\nCalls:\n" + result.calls;
  return text + "\nRerun: " + rerun_command(target, result.id) + '\n';
}

std::string describe(const Finding& finding) {
  if (finding.expected.empty()) {
    return format("{}: {} {}", finding.rule, finding.what, finding.observed);
  }
  return format("{}: {}: expected {}, observed {}", finding.rule, finding.what, finding.expected,
                finding.observed);
}

}  // namespace infolog
