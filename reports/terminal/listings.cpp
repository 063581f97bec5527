// `infolog devices` and `infolog diff`.
#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "reports/terminal/terminal.hpp"

namespace infolog {

std::string terminal_devices(const Run& run, const Screen& screen) {
  std::string out;
  for (const auto& [name, targets] : Devices(run).columns) {
    const Target& first = run.targets[targets.front()];
    out += screen.paragraph(format("{}: {} [{}]", name, first.renderer, kind_of(first)));
    out += screen.field("  vendor  ", format("{} ({})", first.vendor, first.platform));
    for (const size_t index : targets) {
      const Target& target = run.targets[index];
      out += screen.field(format("  {:8}", printable(target.profile)), target.version);
      if (!target.teardown.empty())
        out += screen.field("          ", "it failed to shut down: " + target.teardown);
    }
  }
  for (const auto& [name, reason] : run.unavailable)
    out += screen.paragraph(name + ": unavailable") + screen.field("  reason  ", reason);
  return out;
}

std::string terminal_diff(const Diff& diff, const Screen& screen) {
  const auto names = [&](std::string_view title, const std::vector<std::string>& list) {
    if (list.empty()) return std::string();
    std::string out = format("{} ({})\n", title, list.size());
    for (const std::string& name : list) out += screen.field("  ", name);
    return out + '\n';
  };
  // A change stays on one line, for grep.
  const auto changes = [](std::string_view title, const std::vector<Change>& list) {
    if (list.empty()) return std::string();
    std::string out = format("{} ({})\n", title, list.size());
    for (const auto& [target, id, before, after] : list)
      out += printable(format("  {} {}: {} -> {}", target, id, before, after)) + '\n';
    return out + '\n';
  };
  return names("Paired across a change of driver", diff.upgrades) +
         names("New targets", diff.added) + changes("Fixes", diff.fixes) +
         names("Targets that vanished", diff.vanished) +
         names("Not done in the later run", diff.not_done) +
         changes("Lost coverage", diff.lost_coverage) + changes("Regressions", diff.regressions) +
         format("{}, {} fixed, {} no longer covered, {} vanished.\n",
                count_of(diff.regressions.size(), "regression"), diff.fixes.size(),
                diff.lost_coverage.size(), count_of(diff.vanished.size(), "target"));
}

}  // namespace infolog
