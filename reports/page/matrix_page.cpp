// matrix.html. The page is complete without JavaScript, which only folds and filters it.
#include "harness/base/text.hpp"
#include "reports/formats.hpp"
#include "reports/page/parts.hpp"

namespace infolog {
namespace page {
namespace {

Html head_of(const Matrix& matrix) {
  const std::vector<Target>& targets = matrix.run.targets;
  Html columns = Html("<colgroup></colgroup>");
  Html devices;
  Html profiles;
  for (size_t first = 0, end = 0; first < targets.size(); first = end) {
    const Target& device = targets[first];
    for (; end < targets.size() && targets[end].column() == device.column(); ++end) {
      profiles += Html(
          R"(<th scope="col" data-id="{}" data-options="{}" data-variables="{}" title="{}"><a href="#t{}">{}</a><small>{}/{}</small>)",
          targets[end].id, targets[end].options, targets[end].variables, targets[end].version, end,
          targets[end].profile, matrix.totals[end].of(Verdict::pass), matrix.totals[end].total);
    }
    columns += Html(R"(<colgroup span="{}"></colgroup>)", end - first);
    devices +=
        Html(R"(<th scope="colgroup" colspan="{}" title="{}">{}<small>{}</small><small>{}</small>)",
             end - first, device.renderer, device.column(), release_name(device.version),
             device.software ? "software" : "hardware");
  }
  return Html(
      R"({}<thead><tr><th rowspan="2">Family and case<small>passes out of cases</small>{}<tr>{}</thead>)",
      columns, devices, profiles);
}

void put_cell(Html& out, const Result* result, const Evidence& evidence) {
  if (result == nullptr) {
    out += Html(R"(<td class="skip" title="not run">·)");
  } else if (result->verdict == Verdict::pass && !result->unexpected()) {
    out += Html("<td>✓");  // By far the most common cell, so it is the one that needs no attribute.
  } else {
    const std::string id = evidence.id_of(result);
    const bool known = is_failure(result->verdict) && !result->unexpected();
    const std::string symbol =
        std::string(symbol_of(result->verdict)) + (known ? "*" : "") + (result->flaky() ? "~" : "");
    out += Html(R"(<td class="{}" title="{}{}">{})",
                result->standing == Standing::unexpected_pass ? "error" : name_of(result->verdict),
                status_of(*result), result->reason.empty() ? "" : ": " + result->reason,
                id.empty() ? Html("{}", symbol) : Html(R"(<a href="#{}">{}</a>)", id, symbol));
  }
}

void put_family(Html& out, const Matrix& matrix, const Family& family, const Evidence& evidence) {
  out += Html(R"(<tbody><tr class="family"><th scope="rowgroup">{})", family.name);
  for (const Tally& tally : family.tallies) {
    out += Html(R"(<td class="{}">{})", name_of(tally.worst.value_or(Verdict::skip)), tally.cell());
  }
  for (const size_t row : family.cases) {
    const CaseInfo& info = matrix.run.cases[row];
    Html cells;
    bool failing = false;
    for (size_t target = 0; target < matrix.run.targets.size(); ++target) {
      const Result* result = matrix.at(row, target);
      failing |= result != nullptr && (is_failure(result->verdict) || result->unexpected());
      put_cell(cells, result, evidence);
    }
    out += Html("\n<tr {} data-rules=\"{}\"><th scope=\"row\" title=\"{}\">{}{}",
                flags(failing, matrix.drivers_disagree(row)), join(info.rules, " "), info.about,
                info.id, cells);
  }
  out += Html("</tbody>\n");
}

Html matrix_section(const Matrix& matrix, const Evidence& evidence) {
  Html out = Html(R"(<section id="matrix"><h2>Matrix</h2><p class="legend">)");
  for (size_t i = 0; i < kVerdictNames.size(); ++i) {
    out += Html(R"(<span><b class="{0}">{1}</b> {0}</span> )", kVerdictNames[i],
                symbol_of(static_cast<Verdict>(i)));
  }
  out +=
      Html(
          R"(<span>* known</span> <span>~ flaky</span> <span class="scripted">Arrow keys move, Enter opens.</span></p><div class="frame"><table id="grid">)") +
      head_of(matrix);
  for (const Family& family : matrix.families) put_family(out, matrix, family, evidence);
  return out + Html("</table></div></section>\n");
}

Html rules_section(const Run& run) {
  Html out = Html(
      R"(<section id="rules"><h2>Rules</h2><details><summary>{}, with their clauses</summary>)",
      count_of(run.rules.size(), "rule"));
  for (const RuleInfo& rule : run.rules) {
    out += Html(
        R"(<p class="rule" id="rule-{0}"><code>{0}</code> <span class="tag">{1}</span> {2}<small>{3}</small></p>)",
        rule.id, name_of(rule.strength), rule.summary, rule.clauses);
  }
  return out + Html("</details></section>\n");
}

}  // namespace
}  // namespace page

std::string html_report(const Matrix& matrix) {
  using page::Html;
  page::Evidence evidence(matrix);
  const Html findings = page::findings_section(matrix, evidence);
  const Html questions = page::questions_section(matrix, evidence);
  const Html logs = page::logs_section(matrix.run);
  Html body = Html(
      R"(<header><h1>infolog <span>info-log conformance</span></h1><p class="headline">{}.</p>{}</header>
<div class="toolbar"><nav><a href="#findings">Findings</a><a href="#matrix">Matrix</a>{}{}<a href="#drivers">Drivers</a></nav>{}</div><main>)",
      matrix.headline(), page::remarks(matrix.remarks),
      questions.empty() ? Html() : Html(R"(<a href="#questions">Open questions</a>)"),
      logs.empty() ? Html() : Html(R"(<a href="#logs">Logs</a>)"), page::filters("Failures"));
  body += findings + page::matrix_section(matrix, evidence) + questions + logs +
          page::drivers_section(matrix.run) + page::rules_section(matrix.run);
  body += Html(
      R"(</main><dialog aria-labelledby="detail-title"><form method="dialog"><button aria-label="Close">✕</button></form><div id="detail"></div></dialog>)");
  return page::document("infolog: " + matrix.headline(), body);
}

}  // namespace infolog
