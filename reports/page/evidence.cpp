// One result in full: expected against observed, the buffer's bytes, the log and the calls.
#include <utility>

#include "harness/base/text.hpp"
#include "reports/page/sections.hpp"

namespace infolog::page {
namespace {

Html byte_row(std::string_view label, const Dump& dump, const std::string& bytes) {
  Html out = Html(R"(<tr><th scope="row">{})", label);
  for (size_t i = 0; i < bytes.size(); ++i) {
    const int64_t index = dump.offset + static_cast<int64_t>(i);
    const char byte = bytes[i];
    const bool outside = index < 0 || index >= dump.buffer_size;
    const bool differs =
        &bytes == &dump.observed && i < dump.expected.size() && dump.expected[i] != byte;
    const char* kind = byte == kFillByte ? "fill" : outside ? "overrun" : byte == '\0' ? "nul" : "";
    const std::string shown = byte == kFillByte ? "·"
                              : byte == '\0'    ? "NUL"
                              : byte > ' ' && byte <= '~'
                                  ? std::string(1, byte)
                                  : format("{:02x}", static_cast<unsigned char>(byte));
    out += Html(R"(<td class="{}{}{}">{})", kind, differs ? " differs" : "",
                outside ? " outside" : "", shown);
  }
  return out;
}

Html bytes_table(const Dump& dump) {
  Html out = Html(R"(<div class="scroll"><table class="bytes"><tr><th>index)");
  for (size_t i = 0; i < dump.observed.size(); ++i) {
    out += Html("<th>{}", dump.offset + static_cast<int64_t>(i));
  }
  out += byte_row("expected", dump, dump.expected) + byte_row("observed", dump, dump.observed);
  out += Html(
      R"(</table></div><p class="hint">The buffer has {} bytes. Hatched bytes lie outside it, and ▲ marks an overrun; · is a byte left alone, and NUL a terminator.</p>)",
      dump.buffer_size);
  return out;
}

Html finding_html(const Finding& finding, bool with_dump) {
  Html out = Html(R"(<div class="finding" data-rule="{0}"><p><code>{0}</code> {1}</p><dl>)",
                  finding.rule, finding.what);
  if (!finding.expected.empty()) {
    out += Html("<dt>expected<dd><code>{}</code>", finding.expected);
  }
  out += Html("<dt>observed<dd><code>{}</code></dl>", finding.observed);
  if (finding.dump && with_dump) out += bytes_table(*finding.dump);
  return out + Html("</div>");
}

Html commands_html(const Target& target, const Result& result) {
  Html out = Html(R"(<div class="commands" data-case="{}">)", result.id);
  for (const auto& [label, command] : {std::pair("Rerun", rerun_command(target, result.id)),
                                       {"As a C program", repro_command(target, result.id)}}) {
    out += Html(
        R"(<h4>{}</h4><pre class="command">{}</pre><button class="copy scripted">Copy</button>)",
        label, command);
  }
  return out + Html("</div>");
}

bool has_evidence(const Result& result) {
  return !result.findings.empty() || !result.broken.empty() || is_failure(result.verdict) ||
         result.unexpected();
}

bool look_alike(const Result& one, const Result& other) {
  return one.verdict == other.verdict && one.unexpected() == other.unexpected() &&
         one.reason == other.reason && one.findings == other.findings && one.log == other.log &&
         one.calls == other.calls;
}

}  // namespace

Evidence::Evidence(const Matrix& matrix) : matrix_(matrix) {
  for (size_t row = 0; row < matrix.run.cases.size(); ++row) {
    std::unordered_multimap<size_t, size_t> of_this_case;
    for (size_t target = 0; target < matrix.run.targets.size(); ++target) {
      const Result* result = matrix.at(row, target);
      if (result == nullptr || !has_evidence(*result)) continue;
      const size_t key =
          std::hash<std::string>{}(result->log) ^ std::hash<std::string>{}(result->calls);
      const auto [first, last] = of_this_case.equal_range(key);
      auto same = std::find_if(first, last, [&](const auto& it) {
        return look_alike(*exhibits_[it.second].result, *result);
      });
      if (same == last) {
        same = of_this_case.emplace(key, exhibits_.size());
        exhibits_.push_back({result, {}});
      }
      exhibits_[same->second].targets.push_back(target);
      index_[result] = same->second;
    }
  }
}

std::string Evidence::id_of(const Result* result) const {
  const auto found = index_.find(result);
  return found == index_.end() ? "" : format("e{}", found->second);
}

Html Evidence::element(const Occurrence& occurrence) {
  const auto& [target, result, finding] = occurrence;
  Exhibit& exhibit = exhibits_[index_.at(result)];
  const Html title = Html(
      "<code>{}</code> {}<small>{}</small>", result->id, chips(matrix_.devices, exhibit.targets),
      finding == nullptr ? status_of(*result)
                         : format("{} · {}: {}", getter_of(*result, *finding), finding->what,
                                  abridge(finding->observed, 100)));
  const std::string targets = join(exhibit.targets, " ");
  if (std::exchange(exhibit.written, true))
    return Html(R"(<p class="exhibit" data-targets="{}"><a href="#{}">{}</a></p>)", targets,
                id_of(result), title);
  Html out =
      Html(R"(<details class="exhibit" data-targets="{}"><summary>{}</summary>{}<div id="{}">)",
           targets, title, commands_html(matrix_.run.targets[target], *result), id_of(result));
  if (result->standing == Standing::unexpected_pass)
    out += Html(
        "<p>The baseline has this as a failure. If it is mended, <code>infolog baseline</code> "
        "records that.</p>");
  if (result->findings.empty()) out += Html("<p>{}</p>", result->reason);
  const std::vector<Finding>& findings = result->findings;
  for (size_t i = 0; i < findings.size(); ++i) {
    // One read can break several rules. Its buffer is shown once, after the last of them.
    out += finding_html(findings[i],
                        i + 1 == findings.size() || findings[i + 1].dump != findings[i].dump);
  }
  if (!result->log.empty()) out += Html("<h4>The log</h4><pre>{}</pre>", result->log);
  if (!result->calls.empty())
    out += Html(R"(<h4>The GL calls</h4><pre class="calls">{}</pre>)", result->calls);
  return out + Html("</div></details>\n");
}

}  // namespace infolog::page
