// What both pages have: the document around them, the toolbar, and the list of drivers.
#include "harness/base/embedded.hpp"
#include "harness/base/text.hpp"
#include "reports/page/parts.hpp"

namespace infolog {

std::span<const EmbeddedFile> page_files();

namespace page {
namespace {

Html remarks(const Page& page) {
  if (page.remarks.empty()) return {};
  Html items;
  for (const std::string& line : page.remarks) items += Html("<li>{}</li>\n", line);
  return Html(R"(<details class="remarks" {}><summary>{}</summary><ul>{}</ul></details>)",
              page.status == kNotDone ? "open" : "", count_of(page.remarks.size(), "remark"),
              items);
}

Html toolbar(const Page& page) {
  Html links;
  for (const Section& section : page.sections) {
    if (!section.content.empty())
      links += Html(R"(<a href="#{}">{}</a>)", section.id, section.link);
  }
  Html boxes;
  for (const auto& [name, label] : page.checkboxes)
    boxes += Html(R"(<label><input type="checkbox" name="{}" value="1"> {}</label>)", name, label);
  return Html(R"(<div class="toolbar"><nav>{}</nav><form id="filters" role="search">{}
<label><input type="checkbox" name="disagree" value="1"> Drivers differ</label>
<input type="search" name="q" placeholder="Press / to filter" aria-label="Filter by name, verdict or driver">
<output aria-live="polite"></output><button type="reset" hidden>Show all</button></form>
<p id="notice" role="alert" hidden></p></div>
)",
              links, boxes);
}

}  // namespace

Html Html::embedded(std::string_view extension) {
  Html html;
  for (const auto& [name, content] : page_files()) {
    if (name.ends_with(extension)) html.source_ += content;
  }
  return html;
}

char Marks::of(Verdict verdict, bool is_new) {
  return (is_new ? "sP0iPeFTC" : "sp0iweftc")[static_cast<size_t>(verdict)];
}

char Marks::of_answer(const std::string& answer) {
  constexpr ptrdiff_t kLastDigit = 9;
  const ptrdiff_t index = std::ranges::find(answers_, answer) - answers_.begin();
  if (index == std::ssize(answers_) && index < kLastDigit) answers_.push_back(answer);
  return static_cast<char>('0' + index);
}

std::string document(const Page& page) {
  constexpr const char* kShades[] = {"pass", "fail", "error"};
  Html sections;
  for (const auto& [id, link, heading, content] : page.sections) {
    if (!content.empty())
      sections += Html("<section id=\"{}\"><h2>{}</h2>{}</section>\n", id, heading, content);
  }
  return Html(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="infolog">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>infolog: {0}</title>
<style>
{1}</style>
<script>
{2}</script>
</head>
<body>
<header><h1>infolog <span>{3}</span></h1><p class="headline {4}">{0}.</p>{5}</header>
{6}<main>
{7}</main>
<dialog aria-labelledby="detail-title"><form method="dialog"><button aria-label="Close">✕</button></form><div id="detail"></div></dialog>
</body>
</html>
)",
              page.headline, Html::embedded(".css"), Html::embedded(".js"), page.subject,
              kShades[page.status], remarks(page), toolbar(page), sections)
      .source();
}

Html chips(const Devices& devices, const std::vector<size_t>& targets) {
  Html out = Html(R"(<span class="chips">)");
  for (const std::string& name : devices.names(targets)) out += Html("<span>{}</span> ", name);
  return out + Html("</span>");
}

Html device_heading(const DeviceColumn& column) {
  const size_t at = std::min(column.name.find('@'), column.name.size());
  return Html("{}<small>{}</small>", column.name.substr(0, at), column.name.substr(at));
}

Html device_picker(const Run& run, const DeviceColumn& column) {
  const Target& first = run.targets[column.targets.front()];
  const std::string release = release_name(first.version);
  return Html(
      R"(<th scope="row"><label><input type="checkbox" class="scripted" form="filters" name="driver" value="{0}"> {0}</label><small title="{1}">{2}{3}{4}</small>)",
      column.name, first.renderer, release, release.empty() ? "" : " · ", kind_of(first));
}

Section drivers_section(const Run& run, const Devices& devices) {
  // The scripts put a case's id in the place of this.
  constexpr std::string_view kAnyCase = "@CASE@";
  Html out = Html(R"(<div class="scroll"><table class="plain">
<tr><th>Target<th>Renderer<th>Version<th>Started with<th>Run
)");
  for (size_t i = 0; i < run.targets.size(); ++i) {
    const Target& target = run.targets[i];
    out += Html(
        R"(<tr id="t{}" data-target="{}" data-device="{}" data-profile="{}" data-rerun="{}" data-repro="{}">)",
        i, target.id, devices.columns[devices.column_of(i)].name, target.profile,
        rerun_command(target, target.searched.empty() ? kAnyCase : kSearchPrefix),
        repro_command(target, kAnyCase));
    out += Html(
        R"(<th scope="row">{}<td>{} <span class="tag">{}</span><small>{}</small><td>{}<small>{}</small><td>{})",
        target.id, target.renderer, kind_of(target), target.vendor, target.version, target.language,
        target.platform);
    for (const auto& [name, value] : target.environment)
      out += Html("<small>{}={}</small>", name, value);
    if (!target.output.empty())
      out += Html("<details><summary>It printed</summary><pre>{}</pre></details>", target.output);
    out += Html("<td>{}<small>{}</small><small>infolog {}</small>\n", target.machine,
                target.date.substr(0, 10), target.suite);
  }
  return {"drivers", "Drivers", "Drivers", out + Html("</table></div>")};
}

}  // namespace page
}  // namespace infolog
