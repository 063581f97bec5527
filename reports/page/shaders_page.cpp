// shaders.html: the user's files, with every driver's log under each.
#include "harness/base/text.hpp"
#include "harness/results/diagnostics.hpp"
#include "reports/page/sources.hpp"
#include "reports/remarks.hpp"

namespace infolog {

std::string shaders_html(const Run& run) {
  using page::Html;
  const Devices devices(run);
  Html disputed;
  Html rest;
  size_t disagreements = 0;
  for (const Comparison& comparison : compare_samples(run)) {
    Html outcomes;
    Html logs;
    std::set<int> marked;
    for (const Reaction& reaction : comparison.reactions) {
      const Result& result = *reaction.result;
      const std::string_view shade = !result.accepted   ? name_of(result.verdict)
                                     : *result.accepted ? "pass"
                                                        : "fail";
      outcomes += Html(R"(<span class="badge {}">{}</span>{})", shade, reaction.outcome(),
                       page::chips(devices, reaction.targets));
      logs += page::reaction_html(devices, reaction, shade);
      for (const Diagnostic& diagnostic : parse_diagnostics(result.log))
        marked.insert(diagnostic.line.value_or(0));
    }
    disagreements += comparison.disagree() ? 1 : 0;
    (comparison.disagree() ? disputed : rest) += Html(
        R"(<details class="entry sample" {}><summary><code>{}</code><span class="where">{}</span></summary>{}<div class="beside">{}</div></details>)",
        page::marks_of(comparison, run.targets.size()).attribute(), comparison.sample->name,
        outcomes, page::source_html(comparison.sample->shaders.at(0), marked), logs);
  }
  return page::document({.subject = "shaders",
                         .headline = format("{} on {}; drivers disagree on {}",
                                            count_of(run.samples.size(), "shader"),
                                            count_of(run.targets.size(), "target"), disagreements),
                         .status = outcome_of(run).status,
                         .remarks = remarks_on(run, Detail::full),
                         .checkboxes = {{"failures", "Does not compile"}},
                         .sections = {{"shaders", "Shaders", "Shaders",
                                       Html(R"(<div class="entries">{}{}</div>)", disputed, rest)},
                                      page::drivers_section(run, devices)}});
}

}  // namespace infolog
