#include "cases/catalog.hpp"

#include <fstream>
#include <regex>

#include "cases/advice.hpp"
#include "cases/chapters.hpp"
#include "fixtures/faulty/behaviour.hpp"

#include "harness/base/text.hpp"
#include "reports/clauses.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

bool checks(const Case& any, const Rule& rule) {
  return std::ranges::any_of(any.rules, [&](const Rule& it) { return &it == &rule; });
}

/// "size: exact, spare" for each family; the getters are left to `infolog explain`.
std::string cases_of(const Rule& rule) {
  std::vector<std::pair<std::string_view, std::vector<std::string_view>>> families;
  for (const Case& any : all_cases()) {
    if (!checks(any, rule)) continue;
    const std::vector<std::string_view> parts = split(any.id, '.');
    if (families.empty() || families.back().first != parts[1]) families.push_back({parts[1], {}});
    if (std::ranges::count(families.back().second, parts[2]) == 0) {
      families.back().second.push_back(parts[2]);
    }
  }
  std::vector<std::string> cells;
  cells.reserve(families.size());
  for (const auto& [family, rows] : families) {
    cells.push_back(format("**{}**: {}", family, fmt::join(rows, ", ")));
  }
  return join(cells, "; ");
}

std::string coverage_table() {
  std::string table =
      "| Rule | Strength | Applies to | Clauses | Cases (family: rows) |\n|---|---|---|---|---|\n";
  for (const Rule& rule : all_rules()) {
    table += format("| `{}`<br>{} | {} | {} | {} | {} |\n", rule.id, rule.summary,
                    name_of(rule.strength), rule.scope, rule.clauses, cases_of(rule));
  }
  return table;
}

/// For every rule that a recorded run breaks.
std::string advice_table() {
  std::set<std::string> broken;
  for (const auto& entry : std::filesystem::directory_iterator(kSourceTree / "reference")) {
    if (entry.is_directory()) continue;
    for (const Target& target : load_results(entry).targets) broken.merge(broken_rules(target));
  }
  std::string table = "| Fault | Advice | Clauses |\n|---|---|---|\n";
  for (const Rule& rule : all_rules()) {
    if (!broken.contains(std::string(rule.id))) continue;
    const RuleInfo info = info_of(rule);
    table +=
        format("| {}<br>`{}` | {} | {} |\n", info.fault, rule.id, info.advice, clause_links(info));
  }
  return table;
}

/// The table ends the page.
void expect_current(const std::string& name, const std::string& table) {
  const std::filesystem::path file = kSourceTree / "docs" / name;
  const std::string page = read_text(file, size_t{1} << 20);
  const std::string current = page.substr(0, page.find(split_lines(table).front())) + table;
  if (std::getenv("INFOLOG_UPDATE_DOCS") != nullptr) std::ofstream(file) << current;
  EXPECT_TRUE(read_text(file, size_t{1} << 20) == current)
      << "Run: INFOLOG_UPDATE_DOCS=1 ./suite test -R PageIsCurrent";
}

TEST(Catalog, IdsAreUniqueAndWellFormed) {
  const std::regex form("(shader|program|pipeline|arb)\\.[a-z_]+\\.[a-z0-9_]+");
  std::set<std::string> seen;
  for (const Case& any : all_cases()) {
    EXPECT_TRUE(std::regex_match(any.id, form)) << any.id;
    EXPECT_TRUE(seen.insert(any.id).second) << any.id;
    EXPECT_FALSE(any.rules.empty()) << any.id << " cites no rule that concerns its getter";
  }
}

TEST(Catalog, EveryRuleHasACase) {
  for (const Rule& rule : all_rules()) {
    EXPECT_EQ(find_rule(rule.id), &rule) << rule.id << " is in the table twice";
    EXPECT_NE(cases_of(rule), "") << rule.id;
  }
}

TEST(Catalog, EveryRuleForAllGettersHasACaseForEach) {
  for (const Rule& rule : all_rules()) {
    if (!rule.id.starts_with("any-log.") || rule.strength == Strength::open) continue;
    for (const auto& [subject, bit] : faulty::kSubjects) {
      const std::string prefix = std::string(subject) + '.';
      EXPECT_TRUE(std::ranges::any_of(
          all_cases(),
          [&](const Case& it) { return it.id.starts_with(prefix) && checks(it, rule); }))
          << rule.id << " on " << subject;
    }
  }
}

TEST(Catalog, EveryRuleThatCanBeBrokenHasAFault) {
  const std::vector<faulty::Behaviour> faults = faulty::all_faults();
  for (const Rule& rule : all_rules()) {
    const bool has_fault = std::ranges::count(faults, rule.id, &faulty::Behaviour::rule) > 0;
    EXPECT_EQ(has_fault, rule.strength != Strength::open) << rule.id << ": see docs/adding.md";
  }
}

TEST(Catalog, EveryRuleThatCanBeBrokenHasATitleThatFitsALine) {
  for (const Rule& rule : all_rules()) {
    const RuleInfo info = info_of(rule);
    EXPECT_EQ(info.fault.empty(), rule.strength == Strength::open)
        << rule.id << ": see cases/advice.cpp";
    EXPECT_LE(info.fault.size(), 70) << rule.id;
    EXPECT_NE(clauses_of(info).at(0).address, "") << rule.id;
  }
}

TEST(Catalog, EachFamilyAddsTheCasesThatBearItsName) {
  for (const Chapter& chapter : all_chapters()) {
    for (const FamilyEntry& family : chapter.families) {
      Catalog catalog;
      family.add(catalog);
      EXPECT_FALSE(catalog.cases.empty()) << family.name;
      for (const Case& any : catalog.cases) EXPECT_EQ(family_of(any.id), family.name);
    }
  }
}

TEST(Catalog, TheRulesPageIsCurrent) { expect_current("rules.md", coverage_table()); }
TEST(Catalog, TheFaultsPageIsCurrent) { expect_current("faults.md", advice_table()); }

}  // namespace
}  // namespace infolog
