// What both pages have: the document around them, the filters, and the list of drivers.
#include "harness/base/embedded.hpp"
#include "reports/page/parts.hpp"

namespace infolog {

std::span<const EmbeddedFile> page_files();

namespace page {

std::string document(std::string_view title, std::string_view body) {
  return format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="infolog">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
{}</style>
<script>
{}</script>
</head>
<body>
{}
</body>
</html>
)",
                markup(title), content_of(page_files(), "page.css"),
                content_of(page_files(), "page.js"), body);
}

std::string filters(std::string_view failures_label) {
  return format(R"(<form id="filters" role="search">
<label><input type="checkbox" name="failures"> {}</label>
<label><input type="checkbox" name="disagree"> Drivers disagree</label>
<input type="search" name="q" placeholder="Press / to filter by text" aria-label="Filter by text">
<output aria-live="polite"></output>
</form>
)",
                failures_label);
}

std::string chips(const Run& run, const std::vector<size_t>& targets) {
  std::string out = R"(<span class="chips">)";
  for (const std::string& name : name_targets(run, targets)) {
    put(out, "<span>{}</span> ", markup(name));
  }
  return out + "</span>";
}

std::string flags(bool failing, bool disagree) {
  return format(R"(data-flags="{} {}")", failing ? "failures" : "", disagree ? "disagree" : "");
}

std::string remarks(const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  std::string out = R"(<ul class="remarks">)";
  for (const std::string& line : lines) put(out, "<li>{}</li>\n", markup(line));
  return out + "</ul>\n";
}

std::string drivers_section(const Run& run) {
  std::string out =
      R"(<section id="drivers"><h2>Drivers</h2><div class="scroll"><table class="plain">
<tr><th>Target<th>Renderer<th>Version<th>Started with<th>Run
)";
  for (size_t i = 0; i < run.targets.size(); ++i) {
    const Target& target = run.targets[i];
    put(out,
        R"(<tr id="t{}"><th scope="row">{}<td>{}{}<small>{}</small><td>{}<small>{}</small><td>{})",
        i, markup(target.id), markup(target.renderer),
        target.software ? R"( <span class="tag">software</span>)" : "", markup(target.vendor),
        markup(target.version), markup(target.language), markup(target.platform));
    for (const auto& [name, value] : target.environment) {
      put(out, "<small>{}={}</small>", markup(name), markup(value));
    }
    if (!target.output.empty()) {
      put(out, "<details><summary>It printed</summary><pre>{}</pre></details>",
          markup(target.output));
    }
    put(out, "<td>{}<small>{}</small><small>infolog {}</small>\n", markup(target.machine),
        markup(target.date.substr(0, 10)), markup(target.suite));
  }
  return out + "</table></div></section>\n";
}

}  // namespace page
}  // namespace infolog
