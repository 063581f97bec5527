// One result in full: expected against observed, the buffer's bytes, the log and the calls.
#include "reports/page/parts.hpp"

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

bool look_alike(const Result& one, const Result& other) {
  return one.verdict == other.verdict && one.reason == other.reason &&
         one.findings == other.findings && one.log == other.log && one.calls == other.calls;
}

}  // namespace

Evidence::Evidence(const Matrix& matrix) : run_(matrix.run) {
  for (size_t row = 0; row < run_.cases.size(); ++row) {
    std::unordered_multimap<size_t, size_t> of_this_case;
    for (size_t target = 0; target < run_.targets.size(); ++target) {
      const Result* result = matrix.at(row, target);
      if (result == nullptr ||
          (result->findings.empty() && result->broken.empty() && !is_failure(result->verdict))) {
        continue;
      }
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

Html Evidence::element(const Result* result) {
  Exhibit& exhibit = exhibits_[index_.at(result)];
  const Html title = Html("<code>{}</code> {}", result->id, chips(run_, exhibit.targets));
  if (std::exchange(exhibit.written, true)) {
    return Html(R"(<p class="exhibit"><a href="#{}">{}</a></p>)", id_of(result), title);
  }
  Html out =
      Html(R"(<details class="exhibit"><summary>{}</summary><div id="{}">)", title, id_of(result));
  if (result->findings.empty()) out += Html("<p>{}</p>", result->reason);
  const std::vector<Finding>& findings = result->findings;
  for (size_t i = 0; i < findings.size(); ++i) {
    // One read can break several rules. Its buffer is shown once, after the last of them.
    out += finding_html(findings[i],
                        i + 1 == findings.size() || findings[i + 1].dump != findings[i].dump);
  }
  if (!result->log.empty()) out += Html("<h4>The log</h4><pre>{}</pre>", result->log);
  if (!result->calls.empty()) {
    out += Html(R"(<h4>The GL calls</h4><pre class="calls">{}</pre>)", result->calls);
  }
  out += Html(R"(</div><h4>Rerun</h4><pre class="command">{}</pre></details>)",
              rerun_command(run_.targets[exhibit.targets.front()], result->id));
  return out + Html("\n");
}

}  // namespace infolog::page
