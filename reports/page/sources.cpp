#include "reports/page/sources.hpp"

#include "harness/base/text.hpp"

namespace infolog::page {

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

Html reaction_html(const Devices& devices, const Reaction& reaction, std::string_view shade) {
  const Result& result = *reaction.result;
  Html out = Html(R"(<div data-targets="{}"><p><span class="badge {}">{}</span> {}</p>)",
                  join(reaction.targets, " "), shade, reaction.outcome(),
                  chips(devices, reaction.targets));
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

Marks marks_of(const Comparison& comparison, size_t targets) {
  Marks marks(targets);
  for (const auto& [result, own] : comparison.reactions) {
    char mark = Marks::of(result->verdict, false);
    if (result->accepted) mark = *result->accepted ? Marks::kPass : Marks::of(Verdict::fail, false);
    for (const size_t target : own) marks[target] = mark;
  }
  return marks;
}

}  // namespace infolog::page
