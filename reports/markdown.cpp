// Short enough for a job summary or a pull request, however large the run.
#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "reports/formats.hpp"

namespace infolog {
namespace {

// GitHub limits a comment to 65536 characters.
constexpr size_t kSectionLimit = 12000;
constexpr size_t kMostColumns = 15;

std::string text(std::string_view bytes, size_t limit = 200) {
  return markdown(abridge(bytes, limit));
}

/// Stops adding to a section once it is full.
std::string section(size_t count, std::string_view noun, const auto& item) {
  std::string out;
  size_t shown = 0;
  while (shown < count && out.size() < kSectionLimit) out += item(shown++);
  if (shown < count) {
    out += format("\nSee matrix.html for {} more.\n", count_of(count - shown, noun));
  }
  return out + '\n';
}

std::string entry(const Matrix& matrix, const Group& group) {
  if (group.kind == Group::Kind::question) return "";
  const auto& [target, result, finding] = group.occurrences.front();
  std::string out = format("- **{}** {} on {}, {}\n", group.label(), text(group.rule),
                           text(join(name_targets(matrix.run, group.targets()), ", ")),
                           count_of(group.cases().size(), "case"));
  if (group.kind != Group::Kind::unexpected) return out;
  out += format("  - {}\n", finding == nullptr
                                ? text(result->reason)
                                : format("{}: expected {}, observed {}", text(finding->what),
                                         text(finding->expected), text(finding->observed)));
  return out +
         format("  - rerun:\n\n        {}\n\n",
                printable(abridge(rerun_command(matrix.run.targets[target], result->id), 1000)));
}

std::string family_table(const Matrix& matrix) {
  std::string out = "| family |";
  std::string rule = "|---|";
  for (const Target& target : matrix.run.targets) {
    out += ' ' + text(target.id, 60) + " |";
    rule += "---|";
  }
  return out + '\n' + rule + '\n' + section(matrix.families.size(), "row", [&](size_t i) {
           std::string row = "| " + text(matrix.families[i].name) + " |";
           for (const Tally& tally : matrix.families[i].tallies) {
             row += ' ' + markdown(tally.cell()) + " |";
           }
           return row + '\n';
         });
}

}  // namespace

std::string markdown_report(const Matrix& matrix) {
  std::string out = format("## infolog {}\n\n{}.\n\n", matrix.outcome.symbol(), matrix.headline());
  out += section(matrix.groups.size(), "finding",
                 [&](size_t i) { return entry(matrix, matrix.groups[i]); });
  out += section(matrix.remarks.size(), "remark",
                 [&](size_t i) { return "> " + text(matrix.remarks[i], 400) + "\n\n"; });
  out +=
      "| target | renderer | pass | fail | of them known | warn | note | inconclusive | skip "
      "|\n|---|---|--:|--:|--:|--:|--:|--:|--:|\n";
  out += section(matrix.totals.size(), "target", [&](size_t i) {
    const Target& target = matrix.run.targets[i];
    const Tally& tally = matrix.totals[i];
    return format("| {} | {}{} | {}/{} | {} | {} | {} | {} | {} | {} |\n", text(target.id),
                  text(target.renderer), target.software ? " (software)" : "",
                  tally.of(Verdict::pass), tally.total, tally.failures(), tally.known,
                  tally.of(Verdict::warn), tally.of(Verdict::note), tally.of(Verdict::inconclusive),
                  tally.of(Verdict::skip));
  });
  if (matrix.run.targets.size() <= kMostColumns) {
    out += "<details><summary>Families by target</summary>\n\n" + family_table(matrix) +
           "</details>\n";
  }
  return out;
}

}  // namespace infolog
