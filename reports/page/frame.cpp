// What both pages have: the document around them, the filters, and the list of drivers.
#include "harness/base/embedded.hpp"
#include "reports/page/parts.hpp"

namespace infolog {

std::span<const EmbeddedFile> page_files();

namespace page {

Html Html::embedded(std::string_view file) {
  Html html;
  html.source_ = content_of(page_files(), file);
  return html;
}

std::string document(std::string_view title, const Html& body) {
  return Html(R"(<!doctype html>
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
              title, Html::embedded("page.css"), Html::embedded("page.js"), body)
      .source();
}

Html filters(std::string_view failures_label) {
  return Html(R"(<form id="filters" role="search">
<label><input type="checkbox" name="failures"> {}</label>
<label><input type="checkbox" name="disagree"> Drivers disagree</label>
<input type="search" name="q" placeholder="Press / to filter by text" aria-label="Filter by text">
<output aria-live="polite"></output>
</form>
)",
              failures_label);
}

Html chips(const Run& run, const std::vector<size_t>& targets) {
  Html out = Html(R"(<span class="chips">)");
  for (const std::string& name : name_targets(run, targets)) {
    out += Html("<span>{}</span> ", name);
  }
  return out + Html("</span>");
}

Html flags(bool failing, bool disagree) {
  return Html(R"(data-flags="{} {}")", failing ? "failures" : "", disagree ? "disagree" : "");
}

Html remarks(const std::vector<std::string>& lines) {
  if (lines.empty()) return {};
  Html out = Html(R"(<ul class="remarks">)");
  for (const std::string& line : lines) out += Html("<li>{}</li>\n", line);
  return out + Html("</ul>\n");
}

Html drivers_section(const Run& run) {
  Html out = Html(R"(<section id="drivers"><h2>Drivers</h2><div class="scroll"><table class="plain">
<tr><th>Target<th>Renderer<th>Version<th>Started with<th>Run
)");
  for (size_t i = 0; i < run.targets.size(); ++i) {
    const Target& target = run.targets[i];
    out += Html(
        R"(<tr id="t{}"><th scope="row">{}<td>{}{}<small>{}</small><td>{}<small>{}</small><td>{})",
        i, target.id, target.renderer,
        target.software ? Html(R"( <span class="tag">software</span>)") : Html(), target.vendor,
        target.version, target.language, target.platform);
    for (const auto& [name, value] : target.environment) {
      out += Html("<small>{}={}</small>", name, value);
    }
    if (!target.output.empty()) {
      out += Html("<details><summary>It printed</summary><pre>{}</pre></details>", target.output);
    }
    out += Html("<td>{}<small>{}</small><small>infolog {}</small>\n", target.machine,
                target.date.substr(0, 10), target.suite);
  }
  return out + Html("</table></div></section>\n");
}

}  // namespace page
}  // namespace infolog
