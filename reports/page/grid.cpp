// The matrix: a row for each case, folded into its family, and a column for each target.
#include "harness/base/text.hpp"
#include "reports/page/sections.hpp"

namespace infolog::page {
namespace {

Html head_of(const Matrix& matrix) {
  Html devices;
  Html profiles;
  for (const DeviceColumn& column : matrix.devices.columns) {
    const std::vector<size_t>& targets = column.targets;
    const Target& first = matrix.run.targets[targets.front()];
    devices +=
        Html(R"(<th colspan="{}" data-targets="{}" title="{}">{}<small>{}</small>)", targets.size(),
             targets.front(), first.renderer, device_heading(column), release_name(first.version));
    for (const size_t index : targets) {
      const Target& target = matrix.run.targets[index];
      const std::string total = matrix.totals[index].text();
      Html counts;
      for (const std::string_view count : split(total, ' '))
        counts += Html("<span>{}</span> ", count);
      profiles += Html(
          R"(<th scope="col" data-targets="{0}" title="{1}"><a href="#t{0}">{2}</a><small>{3}</small>)",
          index, target.version, target.profile, counts);
    }
  }
  return Html(R"(<thead><tr><th rowspan="2">Family and case{}<tr>{}</thead>)", devices, profiles);
}

Html case_cell(const Result* result, bool is_new, const Evidence& evidence) {
  if (result == nullptr) return Html(R"(<td class="skip" title="not run">·)");
  // By far the most common cell, so it is the one that needs no attribute.
  if (result->verdict == Verdict::pass && !is_new) return Html("<td>✓");
  const std::string_view shade = is_new ? "new" : name_of(result->verdict);
  const std::string symbol = format("{}{}{}", symbol_of(result->verdict),
                                    result->flaky() ? "~" : "", is_new ? " new" : "");
  const std::string id = evidence.id_of(result);
  return Html(R"(<td class="{}" title="{}{}">{})", shade, status_of(*result),
              result->reason.empty() ? "" : ": " + result->reason,
              id.empty() ? Html("{}", symbol) : Html(R"(<a href="#{}">{}</a>)", id, symbol));
}

char mark_of(const Result& result, bool is_new, Marks& marks) {
  if (result.verdict != Verdict::note || is_new) return Marks::of(result.verdict, is_new);
  std::string answer;
  for (const Finding& finding : result.findings) answer += finding.observed;
  return marks.of_answer(answer);
}

Html case_row(const Matrix& matrix, size_t row, const Evidence& evidence) {
  const CaseInfo& info = matrix.run.cases[row];
  Marks marks(matrix.run.targets.size());
  Html cells;
  for (size_t target = 0; target < matrix.run.targets.size(); ++target) {
    const Result* result = matrix.at(row, target);
    const bool is_new = result != nullptr && result->unexpected() && matrix.has_baseline[target];
    if (result != nullptr) marks[target] = mark_of(*result, is_new, marks);
    cells += case_cell(result, is_new, evidence);
  }
  return Html("\n<tr {} data-rules=\"{}\"><th scope=\"row\" title=\"{}\">{}{}", marks.attribute(),
              join(info.rules, " "), info.about, info.id, cells);
}

Html family_cell(const Tally& tally, bool has_baseline) {
  if (has_baseline && tally.is_red())
    return Html(R"(<td class="new">{} · {})", tally.text(), tally.changes());
  // A few open or unclear cases among passes are no news.
  const bool is_fine = tally.worst() < Verdict::warn && tally.of(Verdict::pass) > 0;
  return Html(R"(<td class="{}">{})", name_of(is_fine ? Verdict::pass : tally.worst()),
              tally.text());
}

Html family_rows(const Matrix& matrix, const Family& family, const Evidence& evidence) {
  Html out =
      Html(R"(<tbody class="cases"><tr class="family"><th scope="rowgroup">{} <code>{}</code>)",
           family.title, family.name);
  for (size_t target = 0; target < family.tallies.size(); ++target)
    out += family_cell(family.tallies[target], matrix.has_baseline[target]);
  for (const size_t row : family.cases) out += case_row(matrix, row, evidence);
  return out + Html("</tbody>\n");
}

}  // namespace

Section grid_section(const Matrix& matrix, const Evidence& evidence) {
  Section section{"matrix", "Matrix", "Matrix"};
  if (matrix.run.targets.empty()) return section;
  Html& out = section.content = Html(R"(<p class="legend">)");
  for (size_t i = 0; i < kVerdictNames.size(); ++i)
    out += Html(R"(<span><b class="{0}">{1}</b> {0}</span> )", kVerdictNames[i],
                symbol_of(static_cast<Verdict>(i)));
  out += Html(
      R"(<span>~ flaky</span> <span>Each number counts the cases with that verdict; skips are left out.</span> <span class="scripted">Arrow keys move, Enter opens.</span></p><div class="frame"><table id="grid" class="grid">{})",
      head_of(matrix));
  for (const ChapterRows& chapter : matrix.chapters) {
    out += Html(R"(<tbody class="chapter"><tr><th scope="rowgroup">{}<td colspan="{}"></tbody>)",
                chapter.title, matrix.run.targets.size());
    for (const Family& family : chapter.families) out += family_rows(matrix, family, evidence);
  }
  out += Html("</table></div>");
  return section;
}

}  // namespace infolog::page
