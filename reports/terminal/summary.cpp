// A run in the terminal. The reader sees the end first, so the most urgent part comes last.
#include <set>
#include <utility>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "reports/remarks.hpp"
#include "reports/scorecard.hpp"
#include "reports/terminal/terminal.hpp"

namespace infolog {
namespace {

/// Without a baseline every failure is red, and a first run would bury its own summary.
constexpr size_t kMostInFullWithoutBaseline = 3;

using Rows = std::vector<std::vector<Cell>>;

Cell count_cell(size_t count, Ink ink) {
  return {std::to_string(count), count == 0 ? Ink::faint : ink};
}

/// With several devices, each gets a letter. It heads the device's column in the list of faults.
std::string letters_for(const std::vector<Score>& scores) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrst";
  return scores.size() < 2 || scores.size() > kLetters.size()
             ? ""
             : std::string(kLetters.substr(0, scores.size()));
}

std::string scorecard_table(const Matrix& matrix, const std::vector<Score>& scores,
                            const Screen& screen) {
  const std::string letters = letters_for(scores);
  Rows rows = {{{""}, {"MUST broken"}, {"Crashes"}, {"Warnings"}, {"Unjudged"}, {"Release"}}};
  for (Cell& heading : rows[0]) heading.ink = Ink::bold;
  for (size_t rank = 0; rank < scores.size(); ++rank) {
    const Score& score = scores[rank];
    const DeviceColumn& column = matrix.devices.columns[score.column];
    const Target& first = matrix.run.targets[column.targets.front()];
    const std::string release = release_name(first.version);
    rows.push_back(
        {{letters.empty() ? column.name : format("{} {}", letters[rank], column.name), Ink::bold},
         {score.broken_text(), score.broken > 0 || score.abandoned ? Ink::red : Ink::green},
         count_cell(score.crashes, Ink::red),
         count_cell(score.warnings, Ink::yellow),
         count_cell(score.unjudged, Ink::cyan),
         {format("{}{}{}", release, release.empty() ? "" : ", ", kind_of(first))}});
  }
  return screen.table(std::move(rows));
}

/// The worst that happened, and in how many cases.
Cell tally_cell(const Tally& tally, bool has_baseline) {
  if (has_baseline && tally.is_red()) return {tally.changes(), Ink::red};
  if (tally.failures() > 0)
    return {format("✗ {}", tally.failures()), has_baseline ? Ink::yellow : Ink::red};
  for (const Verdict verdict :
       {Verdict::error, Verdict::warn, Verdict::pass, Verdict::note, Verdict::inconclusive}) {
    // Among open questions, a pass is the exception.
    if (verdict == Verdict::pass && tally.of(Verdict::note) > tally.of(verdict)) continue;
    if (tally.of(verdict) > 0)
      return {format("{} {}", symbol_of(verdict), tally.of(verdict)), ink_for(verdict)};
  }
  return {std::string(symbol_of(Verdict::skip)), Ink::faint};
}

/// A row for each target, and a column for each chapter or family.
template <class Part>
std::string matrix_table(const Matrix& matrix, const std::string& corner,
                         const std::vector<Part>& parts, std::string (*heading)(const Part&),
                         const Screen& screen) {
  Rows rows = {{{corner, Ink::bold}}};
  for (const Part& part : parts) rows[0].push_back({heading(part), Ink::bold});
  for (size_t target = 0; target < matrix.run.targets.size(); ++target) {
    rows.push_back({{matrix.run.targets[target].id}});
    for (const Part& part : parts)
      rows.back().push_back(tally_cell(part.tallies[target], matrix.has_baseline[target]));
  }
  return screen.table(std::move(rows));
}

std::string matrix_tables(const Matrix& matrix, const Screen& screen) {
  std::string out = matrix_table<ChapterRows>(
      matrix, "", matrix.chapters,
      [](const ChapterRows& it) { return it.title.substr(0, it.title.find(' ')); }, screen);
  if (screen.is_verbose) {
    for (const ChapterRows& chapter : matrix.chapters)
      out += matrix_table<Family>(
          matrix, chapter.title, chapter.families, [](const Family& it) { return it.name; },
          screen);
  }
  out.pop_back();
  return out +
         screen.paint(
             Ink::faint,
             "Cases that ✗ fail, ! warn, ✓ pass, i only record, ? are unclear or E never ran.\n\n");
}

std::string finding_line(const Matrix& matrix, const std::vector<Score>& scores, const Group& group,
                         const Screen& screen) {
  const std::string_view symbol =
      symbol_of(group.kind == Group::Kind::warning ? Verdict::warn : Verdict::fail);
  std::set<size_t> columns;
  for (const size_t target : group.targets()) columns.insert(matrix.devices.column_of(target));
  std::string where;
  if (scores.size() > 1 && letters_for(scores).empty()) {
    where = format("{} on {:>3}", symbol, columns.size());
  } else {
    for (const Score& score : scores) where += columns.contains(score.column) ? symbol : "·";
  }
  return screen.paint(group.is_red() ? Ink::red : Ink::plain,
                      screen.field(format("  {}  ", where), group.title));
}

}  // namespace

std::string terminal_matrix(const Matrix& matrix, const Screen& screen) {
  const std::vector<Score> scores = scorecard(matrix);
  std::string out;
  if (screen.is_verbose) out += terminal_devices({.targets = matrix.run.targets}, screen) + '\n';
  if (!matrix.chapters.empty() && !matrix.run.targets.empty())
    out += scorecard_table(matrix, scores, screen) + matrix_tables(matrix, screen);

  const bool shows_red_in_full =
      screen.is_verbose || std::cmp_less_equal(std::ranges::count_if(matrix.groups, &Group::is_red),
                                               kMostInFullWithoutBaseline);
  std::string lines;
  std::string red;
  for (const Group& group : matrix.groups) {
    if (group.kind == Group::Kind::question) continue;
    if (group.is_change() || (group.is_red() && shows_red_in_full)) {
      red += terminal_finding(matrix, group, screen);
    } else if (screen.is_verbose) {
      out += terminal_finding(matrix, group, screen);
    } else {
      lines += finding_line(matrix, scores, group, screen);
    }
  }
  if (!lines.empty()) {
    if (const std::string letters = letters_for(scores); !letters.empty())
      lines.insert(0, screen.field("  ", letters));
    out +=
        screen.paint(Ink::bold, std::ranges::count(matrix.has_baseline, false) == 0 ? "Known faults"
                                                                                    : "Faults") +
        " (--verbose and the page have the evidence and advice)\n" + lines + '\n';
  }
  const std::vector<std::string> remarks =
      remarks_on(matrix.run, screen.is_verbose ? Detail::full : Detail::brief);
  for (const std::string& remark : remarks) out += screen.field("- ", remark);
  if (!remarks.empty()) out += '\n';
  return out + red +
         screen.paint(matrix.outcome.status == kAsExpected ? Ink::green : Ink::red,
                      screen.paragraph(matrix.headline() + '.'));
}

}  // namespace infolog
