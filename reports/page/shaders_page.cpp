// shaders.html: the user's files, with every driver's log under each.
#include <set>

#include "reports/page/sources.hpp"
#include "reports/remarks.hpp"

namespace infolog {
namespace page {
namespace {

char mark_of(const Reaction& reaction) {
  if (!reaction.result->accepted) return Marks::of(reaction.result->verdict, false);
  return reaction.fails()   ? Marks::of(Verdict::fail, false)
         : reaction.warns() ? Marks::kPassWithWarnings
                            : Marks::kPass;
}

std::string_view shade_of(const Reaction& reaction) {
  if (!reaction.result->accepted) return name_of(reaction.result->verdict);
  return reaction.fails() ? "fail" : reaction.warns() ? "warn" : "pass";
}

/// A badge for each outcome, with the targets that had it.
Html outcomes_html(const Devices& devices, const Comparison& comparison) {
  std::map<std::pair<std::string, std::string_view>, std::set<size_t>> by_outcome;
  for (const Reaction& reaction : comparison.reactions) {
    const std::string label =
        format("{}{}", reaction.outcome(), reaction.warns() ? " with warnings" : "");
    by_outcome[{label, shade_of(reaction)}].insert(reaction.targets.begin(),
                                                   reaction.targets.end());
  }
  Html out;
  for (const auto& [outcome, targets] : by_outcome) {
    out += Html(R"(<span data-targets="{}"><span class="badge {}">{}</span> {}</span>)",
                join(targets, " "), outcome.second, outcome.first,
                chips(devices, {targets.begin(), targets.end()}));
  }
  return out;
}

Html body_of(const Devices& devices, const Comparison& comparison) {
  MarkedLines marked;
  Html logs;
  for (const Reaction& reaction : comparison.reactions) {
    logs += reaction_html(devices, reaction, shade_of(reaction));
    for (const Message& message : reaction.result->messages) {
      const Severity severity = message.is_warning ? Severity::warning : Severity::error;
      for (int line = message.line; line > 0 && line <= message.line + message.more_lines; ++line)
        marked[line] = std::max(marked[line], severity);
    }
  }
  const bool shows_source = !is_program(*comparison.sample) && comparison.has_something_to_say();
  return Html(R"({}<div class="beside">{}</div>)",
              shows_source ? source_html(comparison.sample->shaders.front(), marked) : Html(),
              logs);
}

Html entry_html(const Devices& devices, const Comparison& comparison, size_t targets) {
  Marks marks(targets);
  for (const Reaction& reaction : comparison.reactions) {
    for (const size_t target : reaction.targets) marks[target] = mark_of(reaction);
  }
  return Html(
      R"(<details class="entry sample file" {}><summary><code>{}</code><span class="outcomes">{}</span></summary>{}</details>)",
      marks.attribute(), comparison.sample->name, outcomes_html(devices, comparison),
      body_of(devices, comparison));
}

Html counts_table(const Run& run, const Devices& devices,
                  const std::vector<Comparison>& comparisons) {
  struct Column {
    std::string_view heading;
    bool (*has)(const Reaction&);
  };
  constexpr Column kColumns[] = {
      {"Accepts", [](const Reaction& it) { return it.result->accepted == true; }},
      {"With warnings", [](const Reaction& it) { return it.warns(); }},
      {"Rejects", [](const Reaction& it) { return it.fails(); }},
      {"Skips", [](const Reaction& it) { return it.result->verdict == Verdict::skip; }}};
  std::vector<std::array<size_t, std::size(kColumns)>> counts(run.targets.size());
  for (const Comparison& comparison : comparisons) {
    for (const Reaction& reaction : comparison.reactions) {
      for (size_t i = 0; i < std::size(kColumns); ++i) {
        for (const size_t target : reaction.targets)
          counts[target][i] += kColumns[i].has(reaction) ? 1 : 0;
      }
    }
  }
  Html out = Html(
      R"(<p class="hint scripted">Tick a driver and Failures to list what it rejects.</p><div class="scroll"><table class="plain scores"><tr><th>Driver<th>Profile)");
  for (const Column& column : kColumns) out += Html("<th>{}", column.heading);
  for (const DeviceColumn& device : devices.columns) {
    out += Html("<tr>{}<td>", device_picker(run, device));
    for (const size_t target : device.targets)
      out += Html("<div>{}</div>", run.targets[target].profile);
    for (size_t i = 0; i < std::size(kColumns); ++i) {
      out += Html("<td>");
      for (const size_t target : device.targets) out += Html("<div>{}</div>", counts[target][i]);
    }
  }
  return out + Html("</table></div>");
}

}  // namespace
}  // namespace page

std::string shaders_html(const Run& run) {
  using page::Html;
  const Devices devices(run);
  std::vector<Comparison> comparisons = compare_samples(run);
  std::ranges::stable_sort(comparisons, {}, [](const Comparison& it) {
    return std::tuple(!it.disagree, std::ranges::none_of(it.reactions, &Reaction::fails),
                      !it.has_something_to_say());
  });
  Html entries;
  for (const Comparison& comparison : comparisons)
    entries += page::entry_html(devices, comparison, run.targets.size());
  return page::document(
      {.subject = "shaders",
       .headline = shaders_headline(run, comparisons),
       .status = outcome_of(run).status,
       .remarks = remarks_on(run, Detail::full),
       .checkboxes = {{"failures", "Failures"}, {"warnings", "Warnings"}},
       .sections = {
           {"counts", "Counts", "Counts", page::counts_table(run, devices, comparisons)},
           {"shaders", "Shaders", "Shaders", Html(R"(<div class="entries">{}</div>)", entries)},
           page::drivers_section(run, devices)}});
}

}  // namespace infolog
