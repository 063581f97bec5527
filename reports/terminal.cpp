#include "reports/terminal.hpp"

#include <algorithm>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

constexpr size_t kLabelWidth = 13;
constexpr size_t kCellWidth = 9;
constexpr size_t kMostListed = 6;

class Painter {
 public:
  explicit Painter(bool enabled) : enabled_(enabled) {}

  std::string operator()(Verdict verdict, std::string_view text) const {
    constexpr const char* kCodes[] = {"2", "32", "36", "36", "33", "35", "31", "31", "31"};
    return paint(kCodes[static_cast<size_t>(verdict)], text);
  }
  [[nodiscard]] std::string bold(std::string_view text) const { return paint("1", text); }

 private:
  std::string paint(const char* code, std::string_view text) const {
    return enabled_ ? format("\033[{}m{}\033[0m", code, text) : std::string(text);
  }
  bool enabled_;
};

std::string wrap(std::string_view label, std::string_view text, std::string_view joint,
                 bool may_split_words) {
  const std::string clean = printable(text);
  const size_t room = kColumns - std::min(label.size() + joint.size(), kColumns / 2);
  std::string lines(label);
  std::string_view rest = clean;
  while (rest.size() > room) {
    size_t end = rest.rfind(' ', room);
    if (end == std::string_view::npos || end == 0) end = may_split_words ? room : rest.find(' ', 1);
    if (end == std::string_view::npos) break;
    while ((rest[end] & 0xC0) == 0x80) --end;
    lines += format("{}{}\n{:{}}", rest.substr(0, end), joint, "", label.size());
    rest.remove_prefix(rest[end] == ' ' ? end + 1 : end);
  }
  return lines.append(rest) + '\n';
}

/// A command has to survive being pasted, so it is broken only where a shell allows.
std::string command_lines(std::string_view label, std::string_view command) {
  if (contains(command, "'")) return format("{}{}\n", label, printable(command));
  return wrap(label, command, " \\", false);
}

std::string some_of(const std::vector<std::string>& names, size_t most = kMostListed) {
  const size_t shown = std::min(names.size(), most);
  return format("{}{}",
                fmt::join(names.begin(), names.begin() + static_cast<ptrdiff_t>(shown), ", "),
                shown < names.size() ? format(" and {} more", names.size() - shown) : "");
}

void end_line(std::string& out) {
  out.erase(out.find_last_not_of(' ') + 1);
  out += '\n';
}

/// Neighbouring targets of one device.
struct Span {
  size_t first;
  size_t count;
  size_t cell_width;
};

std::vector<std::vector<Span>> blocks_of(const Run& run) {
  constexpr size_t kBufferSize = kColumns - kLabelWidth;
  std::vector<std::vector<Span>> blocks;
  size_t used = kBufferSize;
  for (size_t first = 0, count = 0; first < run.targets.size(); first += count) {
    const std::string_view name = run.targets[first].column();
    count = 1;
    while (count < kProfiles.size() && first + count < run.targets.size() &&
           run.targets[first + count].column() == name) {
      ++count;
    }
    const size_t width =
        std::clamp((name.size() + 1 + count) / count, kCellWidth, kBufferSize / count);
    if (used + width * count > kBufferSize) {
      blocks.emplace_back();
      used = 0;
    }
    blocks.back().push_back({first, count, width});
    used += width * count;
  }
  return blocks;
}

std::string grid(const Matrix& matrix, const std::vector<Span>& spans, const Painter& paint) {
  std::string out(kLabelWidth, ' ');
  for (const auto& [first, count, width] : spans) {
    out += paint.bold(format("{:{}.{}}", printable(matrix.run.targets[first].column()),
                             width * count, width * count - 1));
  }
  end_line(out);
  const auto row = [&](std::string_view label, const auto& cell) {
    out += format("{:{}.{}}", printable(label), kLabelWidth, kLabelWidth - 1);
    for (const auto& [first, count, width] : spans) {
      for (size_t target = first; target < first + count; ++target) out += cell(target, width);
    }
    end_line(out);
  };
  row("", [&](size_t target, size_t width) {
    return format("{:{}.{}}", printable(matrix.run.targets[target].profile), width, width - 1);
  });
  for (const Family& family : matrix.families) {
    row(family.name, [&](size_t target, size_t width) {
      const Tally& tally = family.tallies[target];
      return paint(tally.worst.value_or(Verdict::skip), format("{:{}}", tally.cell(), width));
    });
  }
  out += '\n';
  for (size_t verdict = 0; verdict < kVerdictNames.size(); ++verdict) {
    if (std::ranges::all_of(matrix.totals,
                            [&](const Tally& it) { return it.counts[verdict] == 0; })) {
      continue;
    }
    row(kVerdictNames[verdict], [&](size_t target, size_t width) {
      return format("{} {:<{}}", symbol_of(static_cast<Verdict>(verdict)),
                    matrix.totals[target].counts[verdict], width - 2);
    });
  }
  return out + '\n';
}

std::string entry(const Matrix& matrix, const Group& group, const Painter& paint) {
  const auto& [target, result, finding] = group.occurrences.front();
  const Verdict shade = group.kind == Group::Kind::warning ? Verdict::warn : Verdict::fail;
  std::string out =
      format("{}  {}\n", paint(shade, group.label()), paint.bold(printable(group.rule)));
  if (group.info != nullptr) {
    out += hanging_indent("  rule      ",
                          format("{}: {}", name_of(group.info->strength), group.info->summary));
  }
  out += hanging_indent("  on        ",
                        some_of(name_targets(matrix.run, group.targets()), 2 * kMostListed));
  out += hanging_indent("  cases     ", some_of(group.cases()));
  if (finding != nullptr) {
    out += hanging_indent("  checked   ", finding->what);
    out += hanging_indent("  expected  ", abridge(finding->expected, 240));
  }
  out += hanging_indent("  observed  ",
                        abridge(finding != nullptr ? finding->observed : result->reason, 240));
  return out +
         command_lines("  rerun     ", rerun_command(matrix.run.targets[target], result->id)) +
         '\n';
}

std::string renderer_of(const Target& target) {
  return target.renderer + (target.software ? " [software]" : "");
}

std::string changes(std::string_view title, const std::vector<Change>& list) {
  if (list.empty()) return "";
  std::string out = format("{} ({})\n", title, list.size());
  for (const auto& [target, id, before, after] : list) {
    out += printable(format("  {} {}: {} -> {}", target, id, before, after)) + '\n';
  }
  return out + '\n';
}

std::string names(std::string_view title, const std::vector<std::string>& list) {
  if (list.empty()) return "";
  std::string out = format("{} ({})\n", title, list.size());
  for (const std::string& name : list) out += hanging_indent("  ", name);
  return out + '\n';
}

}  // namespace

std::string hanging_indent(std::string_view label, std::string_view text) {
  return wrap(label, text, "", true);
}

std::string terminal_matrix(const Matrix& matrix, bool colour) {
  const Painter paint(colour);
  std::string out;
  for (const std::vector<Span>& spans : blocks_of(matrix.run)) {
    for (const Span& span : spans) {
      const Target& target = matrix.run.targets[span.first];
      out += hanging_indent(
          "", format("{}: {}, {}", target.column(), renderer_of(target), target.version));
    }
    out += '\n' + grid(matrix, spans, paint);
  }
  out +=
      "Each cell shows the worst verdict, then passes/cases. * means all its failures are known.\n"
      "An i cell with no passes shows how many cases recorded an answer instead.\n\n";
  for (const Group& group : matrix.groups) {
    if (group.kind != Group::Kind::question) out += entry(matrix, group, paint);
  }
  for (const std::string& remark : matrix.remarks) out += hanging_indent("- ", remark);
  if (!matrix.remarks.empty()) out += '\n';
  return out + paint(matrix.outcome.status == kAsExpected ? Verdict::pass : Verdict::fail,
                     hanging_indent("", matrix.headline() + '.'));
}

std::string terminal_devices(const Run& run) {
  std::string out;
  std::string_view device;
  for (const Target& target : run.targets) {
    if (std::exchange(device, target.device) != target.device) {
      out += hanging_indent("", format("{}: {}", target.device, renderer_of(target)));
      out += hanging_indent("  vendor  ", format("{} ({})", target.vendor, target.platform));
    }
    out += hanging_indent(format("  {:8}", target.profile), target.version);
    if (!target.teardown.empty()) {
      out += hanging_indent("          ", "it failed to shut down: " + target.teardown);
    }
  }
  for (const auto& [name, reason] : run.unavailable) {
    out += hanging_indent("", name + ": unavailable") + hanging_indent("  reason  ", reason);
  }
  return out;
}

std::string terminal_diff(const Diff& diff) {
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
