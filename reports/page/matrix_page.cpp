// matrix.html. All of it is in the markup, so it reads without scripts; they only fold and filter.
#include "harness/base/text.hpp"
#include "reports/formats.hpp"
#include "reports/page/parts.hpp"

namespace infolog {
namespace page {
namespace {

std::string head_of(const Matrix& matrix) {
  const std::vector<Target>& targets = matrix.run.targets;
  std::string columns = "<colgroup></colgroup>";
  std::string devices;
  std::string profiles;
  for (size_t first = 0, end = 0; first < targets.size(); first = end) {
    const Target& device = targets[first];
    for (; end < targets.size() && targets[end].column() == device.column(); ++end) {
      put(profiles,
          R"(<th scope="col" data-id="{}" data-options="{}" data-variables="{}" title="{}"><a href="#t{}">{}</a><small>{}/{}</small>)",
          markup(targets[end].id), markup(targets[end].options), markup(targets[end].variables),
          markup(targets[end].version), end, markup(targets[end].profile),
          matrix.totals[end].of(Verdict::pass), matrix.totals[end].total);
    }
    put(columns, R"(<colgroup span="{}"></colgroup>)", end - first);
    put(devices,
        R"(<th scope="colgroup" colspan="{}" title="{}">{}<small>{}</small><small>{}</small>)",
        end - first, markup(device.renderer), markup(device.column()),
        markup(release_name(device.version)), device.software ? "software" : "hardware");
  }
  return format(
      R"({}<thead><tr><th rowspan="2">Family and case<small>passes out of cases</small>{}<tr>{}</thead>)",
      columns, devices, profiles);
}

void put_cell(std::string& out, const Result* result, const Evidence& evidence) {
  if (result == nullptr) {
    out += R"(<td class="skip" title="not run">·)";
  } else if (result->verdict == Verdict::pass && !result->unexpected()) {
    out += "<td>✓";  // By far the most common cell, so it is the one that needs no attribute.
  } else {
    const std::string id = evidence.id_of(result);
    const bool known = is_failure(result->verdict) && !result->unexpected();
    const std::string symbol =
        std::string(symbol_of(result->verdict)) + (known ? "*" : "") + (result->flaky() ? "~" : "");
    put(out, R"(<td class="{}" title="{}{}">{})",
        result->standing == Standing::unexpected_pass ? "error" : name_of(result->verdict),
        status_of(*result), result->reason.empty() ? "" : ": " + markup(result->reason),
        id.empty() ? symbol : format(R"(<a href="#{}">{}</a>)", id, symbol));
  }
}

void put_family(std::string& out, const Matrix& matrix, const Family& family,
                const Evidence& evidence) {
  put(out, R"(<tbody><tr class="family"><th scope="rowgroup">{})", markup(family.name));
  for (const Tally& tally : family.tallies) {
    put(out, R"(<td class="{}">{})", name_of(tally.worst.value_or(Verdict::skip)), tally.cell());
  }
  for (const size_t row : family.cases) {
    const CaseInfo& info = matrix.run.cases[row];
    std::string cells;
    bool failing = false;
    for (size_t target = 0; target < matrix.run.targets.size(); ++target) {
      const Result* result = matrix.at(row, target);
      failing |= result != nullptr && (is_failure(result->verdict) || result->unexpected());
      put_cell(cells, result, evidence);
    }
    put(out, "\n<tr {} data-rules=\"{}\"><th scope=\"row\" title=\"{}\">{}{}",
        flags(failing, matrix.drivers_disagree(row)), markup(join(info.rules, " ")),
        markup(info.about), markup(info.id), cells);
  }
  out += "</tbody>\n";
}

std::string matrix_section(const Matrix& matrix, const Evidence& evidence) {
  std::string out = R"(<section id="matrix"><h2>Matrix</h2><p class="legend">)";
  for (size_t i = 0; i < kVerdictNames.size(); ++i) {
    put(out, R"(<span><b class="{0}">{1}</b> {0}</span> )", kVerdictNames[i],
        symbol_of(static_cast<Verdict>(i)));
  }
  out +=
      R"(<span>* known</span> <span>~ flaky</span> <span class="scripted">Arrow keys move, Enter opens.</span></p><div class="frame"><table id="grid">)" +
      head_of(matrix);
  for (const Family& family : matrix.families) put_family(out, matrix, family, evidence);
  return out + "</table></div></section>\n";
}

std::string rules_section(const Run& run) {
  std::string out = format(
      R"(<section id="rules"><h2>Rules</h2><details><summary>{}, with their clauses</summary>)",
      count_of(run.rules.size(), "rule"));
  for (const RuleInfo& rule : run.rules) {
    put(out,
        R"(<p class="rule" id="rule-{0}"><code>{0}</code> <span class="tag">{1}</span> {2}<small>{3}</small></p>)",
        markup(rule.id), name_of(rule.strength), markup(rule.summary), markup(rule.clauses));
  }
  return out + "</details></section>\n";
}

}  // namespace
}  // namespace page

std::string html_report(const Matrix& matrix) {
  page::Evidence evidence(matrix);
  const std::string findings = page::findings_section(matrix, evidence);
  const std::string questions = page::questions_section(matrix, evidence);
  const std::string logs = page::logs_section(matrix.run);
  std::string body = format(
      R"(<header><h1>infolog <span>info-log conformance</span></h1><p class="headline">{}.</p>{}</header>
<div class="toolbar"><nav><a href="#findings">Findings</a><a href="#matrix">Matrix</a>{}{}<a href="#drivers">Drivers</a></nav>{}</div><main>)",
      matrix.headline(), page::remarks(matrix.remarks),
      questions.empty() ? "" : R"(<a href="#questions">Open questions</a>)",
      logs.empty() ? "" : R"(<a href="#logs">Logs</a>)", page::filters("Failures"));
  body += findings + page::matrix_section(matrix, evidence) + questions + logs +
          page::drivers_section(matrix.run) + page::rules_section(matrix.run);
  body +=
      R"(</main><dialog aria-labelledby="detail-title"><form method="dialog"><button aria-label="Close">✕</button></form><div id="detail"></div></dialog>)";
  return page::document("infolog: " + matrix.headline(), body);
}

}  // namespace infolog
