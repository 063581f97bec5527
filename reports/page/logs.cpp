// Sources with every driver's log under them.
#include <set>

#include "harness/base/text.hpp"
#include "harness/results/diagnostics.hpp"
#include "reports/page/parts.hpp"

namespace infolog {
namespace page {
namespace {

/// Shows all of a short source. Of a long one, shows the start and the lines near the marks.
Html source_html(const ShaderText& shader, const std::set<int>& marked) {
  constexpr int kWhole = 60;
  constexpr int kContext = 4;
  const std::vector<std::string_view> lines = split_lines(shader.source);
  Html out = Html(R"(<pre class="source">)");
  int shown = 0;
  bool in_gap = false;
  for (int number = 1; number <= std::ssize(lines); ++number) {
    const auto next_mark = marked.lower_bound(number - kContext);
    const bool near_mark = next_mark != marked.end() && *next_mark <= number + kContext;
    const bool wanted =
        shown < 3 * kWhole && (std::ssize(lines) <= kWhole || number <= 2 * kContext || near_mark);
    if (wanted) {
      const char* tag = marked.contains(number) ? "mark" : "span";
      out +=
          Html(R"(<{0} data-line="{1}">{2}</{0}>)", tag, number, abridge(lines[number - 1], 400));
      ++shown;
    } else if (!in_gap) {
      out += Html(R"(<span data-line="⋮"></span>)");
    }
    in_gap = !wanted;
  }
  return out + Html("</pre>");
}

std::string_view css_class_of(const Reaction& reaction, bool is_mistake) {
  const Result& result = *reaction.result;
  if (!result.accepted) return name_of(result.verdict);
  return is_mistake ? "note" : *result.accepted ? "pass" : "fail";
}

Html reaction_html(const Run& run, const Reaction& reaction, bool is_mistake) {
  const Result& result = *reaction.result;
  Html out =
      Html(R"(<div><p><span class="badge {}">{}</span> {}</p>)", css_class_of(reaction, is_mistake),
           reaction.outcome(), chips(run, reaction.targets));
  if (!result.reason.empty()) out += Html(R"(<p class="hint">{}</p>)", result.reason);
  for (const Finding& finding : result.findings) {
    out += Html(R"(<p class="hint">The driver breaks {}</p>)", describe(finding));
  }
  if (result.accepted) {
    out += Html("<pre>{}</pre>", trim(result.log).empty() ? Html("<i>no log</i>")
                                                          : Html("{}", abridge(result.log, 20000)));
  }
  return out + Html("</div>");
}

Html body_of(const Run& run, const Comparison& comparison) {
  const Sample& sample = *comparison.sample;
  std::set<int> marked = {sample.line};
  Html logs;
  for (const Reaction& reaction : comparison.reactions) {
    logs += reaction_html(run, reaction, sample.portable);
    if (sample.portable) continue;
    for (const Diagnostic& diagnostic : parse_diagnostics(reaction.result->log)) {
      marked.insert(diagnostic.line.value_or(0));
    }
  }
  marked.erase(0);
  Html out = Html(R"(<div class="beside">)");
  for (const ShaderText& shader : sample.shaders) out += source_html(shader, marked);
  return out + Html(R"(</div><div class="beside">)") + logs + Html("</div>");
}

Html scorecard_html(const Run& run, const std::vector<Scorecard>& cards) {
  Html out = Html(
      R"(<div class="scroll"><table class="plain scores"><tr><th>Target<th>Says anything<th>Right line<th>Gives a column<th>Names the identifier)");
  for (size_t i = 0; i < cards.size(); ++i) {
    if (cards[i].says_anything.of == 0) continue;
    out += Html(R"(<tr><th scope="row">{})", run.targets[i].id);
    for (const auto& [met, of] : {cards[i].says_anything, cards[i].right_line,
                                  cards[i].gives_column, cards[i].names_identifier}) {
      out += Html(R"(<td><span class="bar"><span style="width:{}%"></span></span>{}/{})",
                  100 * met / std::max<size_t>(of, 1), met, of);
    }
  }
  return out + Html("</table></div>");
}

}  // namespace

Html logs_section(const Run& run) {
  const std::vector<Comparison> comparisons = compare_samples(run);
  if (comparisons.empty()) return {};
  Html out = Html(
      R"(<section id="logs"><h2>How good are the logs?</h2><p class="hint">{} that people make. This informs; only the rules can fail a driver. Lines and columns count only in a format that the suite knows.</p>{}<div class="entries">)",
      count_of(comparisons.size(), "mistake"),
      scorecard_html(run, score_logs(comparisons, run.targets.size())));
  for (const Comparison& comparison : comparisons) {
    const Sample& sample = *comparison.sample;
    out += Html(
        R"(<details class="entry sample" {}><summary><code>{}</code><small>{}{}{}</small></summary>{}</details>)",
        flags(false, comparison.disagree()), sample.name,
        sample.line > 0 ? format("line {}", sample.line) : "at link time",
        sample.identifier.empty() ? "" : " · " + sample.identifier,
        comparison.disagree() ? " · some drivers accept it" : "", body_of(run, comparison));
  }
  return out + Html("</div></section>");
}

}  // namespace page

std::string shaders_html(const Run& run) {
  using page::Html;
  Html disputed;
  Html rest;
  size_t disagreements = 0;
  for (const Comparison& comparison : compare_samples(run)) {
    Html outcomes;
    bool failing = false;
    bool says_anything = false;
    std::map<std::string_view, std::pair<const Reaction*, std::set<size_t>>> by_outcome;
    for (const Reaction& reaction : comparison.reactions) {
      const Result& result = *reaction.result;
      failing |= result.accepted == false || is_failure(result.verdict);
      says_anything |= !result.log.empty() || !result.findings.empty();
      auto& [example, targets] = by_outcome[reaction.outcome()];
      example = &reaction;
      targets.insert(reaction.targets.begin(), reaction.targets.end());
    }
    for (const auto& [outcome, entry] : by_outcome) {
      outcomes +=
          Html(R"(<span class="badge {}">{}</span>{})", page::css_class_of(*entry.first, false),
               outcome, page::chips(run, {entry.second.begin(), entry.second.end()}));
    }
    const bool disagree = comparison.disagree();
    disagreements += disagree ? 1 : 0;
    (disagree ? disputed : rest) += Html(
        R"(<details class="entry sample" {}><summary><code>{}</code><span class="where">{}</span></summary>{}</details>)",
        page::flags(failing, disagree), comparison.sample->name, outcomes,
        failing || says_anything ? page::body_of(run, comparison)
                                 : Html(R"(<p class="hint">No driver had anything to say.</p>)"));
  }
  std::vector<std::string> remarks;
  if (run.incomplete) remarks.emplace_back("This run is incomplete: it was interrupted.");
  for (const auto& [machine, reason] : run.not_done) remarks.push_back("Not done: " + reason);
  for (const auto& [name, reason] : run.unavailable) {
    remarks.push_back(format("Unavailable: {}: {}", name, reason));
  }
  return page::document(
      "infolog shaders",
      Html(
          R"(<header><h1>infolog <span>shaders</span></h1><p class="headline">{} on {}; drivers disagree on {}.</p>{}</header><div class="toolbar"><nav><a href="#shaders">Shaders</a><a href="#drivers">Drivers</a></nav>{}</div><main><section id="shaders"><h2>Shaders</h2><div class="entries">{}{}</div></section>{}</main>)",
          count_of(run.samples.size(), "shader"), count_of(run.targets.size(), "target"),
          disagreements, page::remarks(remarks), page::filters("Does not compile"), disputed, rest,
          page::drivers_section(run)));
}

}  // namespace infolog
