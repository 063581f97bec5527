#include "reports/page/sources.hpp"

#include <set>
#include <utility>

#include "harness/base/text.hpp"
#include "reports/findings.hpp"

namespace infolog::page {
namespace {

std::set<int> lines_to_show(int count, const MarkedLines& marked) {
  constexpr int kWhole = 60;
  constexpr int kContext = 3;
  constexpr size_t kMostLines = 200;
  std::set<int> shown;
  const auto show = [&](int first, int last) {
    for (int line = std::max(first, 1); line <= std::min(last, count); ++line) shown.insert(line);
  };
  show(1, count <= kWhole ? count : kContext);
  for (const Severity wanted : {Severity::error, Severity::warning}) {
    for (const auto& [line, severity] : marked) {
      if (severity == wanted && shown.size() < kMostLines) show(line - kContext, line + kContext);
    }
  }
  return shown;
}

Html line_html(std::string_view text, int number, std::optional<Severity> severity) {
  if (severity) {
    // The mistake may be anywhere in it, and not every driver gives a true column.
    return Html(R"(<mark data-line="{}" class="{}">{}</mark>)", number,
                severity == Severity::error ? "fail" : "warn", with_invisibles_named(text));
  }
  constexpr size_t kLongest = 400;
  const size_t end = text.size() > kLongest ? character_start(text, kLongest) : text.size();
  return Html(R"(<span data-line="{}">{}{}</span>)", number,
              with_invisibles_named(text.substr(0, end)), end < text.size() ? " …" : "");
}

Html messages_html(const Reaction& reaction) {
  constexpr size_t kMostMessages = 100;
  std::vector<Message> messages = reaction.result->messages;
  std::ranges::stable_sort(messages, {}, &Message::is_warning);
  messages.resize(std::min(messages.size(), kMostMessages));
  Html out = Html(R"(<pre class="messages">)");
  for (const Message& message : messages)
    out += Html(R"(<span class="{}">{}</span>)", message.is_warning ? "warn" : "fail",
                with_invisibles_named(message_line(*reaction.sample, message)));
  return out + Html("</pre>");
}

}  // namespace

Html source_html(const ShaderText& shader, const MarkedLines& marked) {
  const std::vector<std::string_view> lines = split_lines(shader.source);
  const bool has_several_files = shader.origins.size() > 1;
  const Html gap = Html(R"(<span data-line="⋮"></span>)");
  Html out = Html(R"(<pre class="source">)");
  int last = 0;
  std::string file;
  for (const int line : lines_to_show(static_cast<int>(lines.size()), marked)) {
    if (std::exchange(last, line) != line - 1) out += gap;
    const Place place = shader.place_of(line);
    if (has_several_files && std::exchange(file, place.file) != place.file)
      out += Html(R"(<b>{}</b>)", file);
    const auto mark = marked.find(line);
    out += line_html(lines[line - 1], place.line,
                     mark == marked.end() ? std::nullopt : std::optional(mark->second));
  }
  return out + (last < std::ssize(lines) ? gap : Html()) + Html("</pre>");
}

Html reaction_html(const Devices& devices, const Reaction& reaction, std::string_view shade) {
  const Result& result = *reaction.result;
  Html out = Html(R"(<div data-targets="{}"><p><span class="badge {}">{}</span> {}</p>)",
                  join(reaction.targets, " "), shade, reaction.outcome(),
                  chips(devices, reaction.targets));
  if (!result.reason.empty()) out += Html(R"(<p class="hint">{}</p>)", result.reason);
  for (const Finding& finding : result.findings)
    out += Html(R"(<p class="hint">The driver breaks {}</p>)", describe(finding));
  const Html log =
      Html("<pre>{}</pre>", trim(result.log).empty() ? Html("<i>no log</i>")
                                                     : Html("{}", abridge(result.log, 20000)));
  if (!result.messages.empty()) {
    out += messages_html(reaction) +
           Html("<details><summary>The log as the driver wrote it</summary>{}</details>", log);
  } else if (result.accepted) {
    out += log;
  }
  return out + Html("</div>");
}

}  // namespace infolog::page
