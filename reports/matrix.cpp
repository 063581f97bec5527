#include "reports/matrix.hpp"

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {

Matrix::Matrix(const Run& shown)
    : run(shown),
      outcome(outcome_of(run)),
      devices(run),
      totals(run.targets.size()),
      cells_(run.cases.size() * run.targets.size()) {
  for (size_t i = 0; i < run.cases.size(); ++i) rows_.emplace(run.cases[i].id, i);
  for (const RuleInfo& rule : run.rules) rules_.emplace(rule.id, &rule);
  for (size_t target = 0; target < run.targets.size(); ++target) {
    has_baseline.push_back(run.targets[target].has_baseline);
    for (const Result& result : run.targets[target].results) {
      cells_[row_of(result.id) * run.targets.size() + target] = &result;
      totals[target].add(result);
      if (result.standing != Standing::unlisted) has_baseline.back() = true;
    }
  }
  arrange_chapters();
  groups = group_findings(*this);
}

void Matrix::arrange_chapters() {
  std::unordered_map<std::string_view, std::vector<size_t>> rows_by_family;
  std::vector<FamilyInfo> families = run.families;
  for (size_t row = 0; row < run.cases.size(); ++row) {
    const std::string_view name = family_of(run.cases[row].id);
    if (!rows_by_family.contains(name))
      families.push_back({std::string(name), std::string(name), "Other"});
    rows_by_family[name].push_back(row);
  }
  std::map<std::string_view, size_t> places;
  for (const FamilyInfo& info : families) {
    auto rows = rows_by_family.extract(info.name);
    if (!rows) continue;
    const std::vector<Tally> none(run.targets.size());
    const auto [place, is_new] = places.emplace(info.chapter, chapters.size());
    if (is_new) chapters.push_back({info.chapter, {}, none});
    ChapterRows& chapter = chapters[place->second];
    Family family{info.name, info.title, std::move(rows.mapped()), none};
    for (size_t target = 0; target < run.targets.size(); ++target) {
      for (const size_t row : family.cases) {
        if (const Result* result = at(row, target)) family.tallies[target].add(*result);
      }
      chapter.tallies[target] += family.tallies[target];
    }
    chapter.families.push_back(std::move(family));
  }
}

const RuleInfo* Matrix::rule(std::string_view id) const {
  const auto found = rules_.find(id);
  return found == rules_.end() ? nullptr : found->second;
}

std::string Matrix::headline() const {
  Tally all;
  size_t unmeasured = 0;
  for (size_t target = 0; target < totals.size(); ++target) {
    all += totals[target];
    if (!has_baseline[target]) unmeasured += totals[target].failures();
  }
  std::vector<std::string> counts;
  if (has_any_baseline()) {
    counts.push_back(count_of(all.failures() - all.known - unmeasured, "new failure"));
    if (all.now_passing > 0) counts.push_back(count_of(all.now_passing, "unexpected pass"));
    counts.push_back(count_of(all.known, "known failure"));
    if (unmeasured > 0) counts.push_back(count_of(unmeasured, "failure") + " with no baseline");
  } else {
    counts.push_back(count_of(unmeasured, "failure"));
  }
  counts.push_back(count_of(all.of(Verdict::warn), "warning"));
  if (all.of(Verdict::error) > 0)
    counts.push_back(format("{} never ran", count_of(all.of(Verdict::error), "case")));
  return format("{}. {} on {}: {}", outcome.title(), count_of(run.cases.size(), "case"),
                count_of(run.targets.size(), "target"), join(counts, ", "));
}

}  // namespace infolog
