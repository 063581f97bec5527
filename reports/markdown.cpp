// Short enough for a job summary or a pull request, however large the run.
#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "reports/clauses.hpp"
#include "reports/formats.hpp"
#include "reports/remarks.hpp"
#include "reports/scorecard.hpp"
#include "reports/terminal/terminal.hpp"

namespace infolog {
namespace {

// GitHub limits a comment to 65536 characters.
constexpr size_t kSectionLimit = 11000;
constexpr size_t kMostListed = 8;

std::string text(std::string_view bytes, size_t limit = 200) {
  return markdown(abridge(bytes, limit));
}

/// Stops adding to a section once it is full. Without items there is no section.
template <class Items>
std::string section(std::string head, const Items& items, std::string_view noun,
                    const auto& render) {
  if (items.empty()) return "";
  size_t shown = 0;
  for (; shown < items.size(); ++shown) {
    const std::string item = render(items[shown]);
    if (head.size() + item.size() > kSectionLimit) break;
    head += item;
  }
  if (shown < items.size())
    head += format("\nSee matrix.html for {}.\n",
                   count_of(items.size() - shown, format("more {}", noun)));
  return head + '\n';
}

std::string where(const Matrix& matrix, const Group& group) {
  return text(some_of(matrix.devices.names(group.targets()), kMostListed));
}

std::string new_failure(const Matrix& matrix, const Group& group) {
  return format("**{}** on {}\n\n{}", text(group.title), where(matrix, group),
                markdown_block("", trim(terminal_finding(matrix, group, {}))));
}

std::string score_row(const Matrix& matrix, const Score& score) {
  const DeviceColumn& column = matrix.devices.columns[score.column];
  const Target& first = matrix.run.targets[column.targets.front()];
  return format("| {} | {} | {} | {} | {} | {} ({}) |\n", text(column.name), score.broken_text(),
                score.crashes, score.warnings, score.unjudged, text(first.renderer, 80),
                kind_of(first));
}

std::string fault_row(const Matrix& matrix, const Group& group) {
  std::string link;
  if (group.info != nullptr) {
    const std::vector<Clause> clauses =
        clauses_of(*group.info, matrix.run.targets[group.example().target].profile);
    if (!clauses.empty() && !clauses.back().address.empty())
      link = format("[{}]({})", text(clauses.back().text), clauses.back().address);
  }
  return format("| {} | {} | {} | {} | {} |\n", group.label(), text(group.title),
                where(matrix, group), group.info == nullptr ? "" : text(group.info->advice), link);
}

std::string cell(const Tally& tally, bool has_baseline) {
  std::string counts = markdown(tally.text());
  if (!tally.is_red()) return counts;
  return format("**{}**{}", counts, has_baseline ? " · " + tally.changes() : "");
}

std::string chapter_table(const Matrix& matrix) {
  std::string head = "### Matrix\n\n| Target |";
  std::string rule = "|---|";
  for (const ChapterRows& chapter : matrix.chapters) {
    head += format(" {} |", text(chapter.title, 60));
    rule += "---|";
  }
  head = format("{}\n{}\n", head, rule);
  return section(head, matrix.run.targets, "target", [&](const Target& target) {
    std::string row = format("| {} |", text(target.id));
    const size_t index = &target - matrix.run.targets.data();
    for (const ChapterRows& chapter : matrix.chapters)
      row += format(" {} |", cell(chapter.tallies[index], matrix.has_baseline[index]));
    return row + '\n';
  });
}

}  // namespace

std::string markdown_report(const Matrix& matrix) {
  std::vector<const Group*> news;
  std::vector<const Group*> faults;
  for (const Group& group : matrix.groups) {
    if (group.kind != Group::Kind::question) (group.is_change() ? news : faults).push_back(&group);
  }
  return format("## infolog {}\n\n{}.\n\n", matrix.outcome.symbol(), matrix.headline()) +
         section("", remarks_on(matrix.run, Detail::brief), "remark",
                 [](const std::string& remark) { return format("> {}\n\n", text(remark, 400)); }) +
         section("### What changed\n\n", news, "finding",
                 [&](const Group* it) { return new_failure(matrix, *it); }) +
         section(
             "### Scorecard\n\n| Driver | MUST rules broken | Crashes and hangs | Warnings | Cases "
             "not judged | Renderer |\n|---|--:|--:|--:|--:|---|\n",
             scorecard(matrix), "driver", [&](const Score& it) { return score_row(matrix, it); }) +
         section(
             "### Faults, and what to do about them\n\n| | What the driver does | On | Advice | "
             "Clause |\n|---|---|---|---|---|\n",
             faults, "finding", [&](const Group* it) { return fault_row(matrix, *it); }) +
         chapter_table(matrix) +
         "Cells count the cases that ✗ fail, C crash, T hang, ! warn, ✓ pass, i only record, ? are "
         "unclear or E never ran.\n";
}

}  // namespace infolog
