// `infolog shaders` in the terminal. Lines are not wrapped, so that editors can follow them.
#include <unordered_map>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "reports/remarks.hpp"
#include "reports/samples.hpp"

namespace infolog {
namespace {

/// Lines for one file, each with the targets that gave it.
class SharedLines {
 public:
  void add(const std::string& line, const std::vector<size_t>& targets) {
    const auto [entry, is_new] = targets_.try_emplace(line);
    if (is_new) order_.push_back(line);
    entry->second.insert(entry->second.end(), targets.begin(), targets.end());
  }

  std::vector<std::string> each(const Devices& devices, std::string_view pattern) {
    std::vector<std::string> lines;
    for (const std::string& line : order_) {
      std::vector<size_t>& targets = targets_[line];
      std::ranges::sort(targets);
      targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
      lines.push_back(
          printable(format(fmt::runtime(pattern), line, join(devices.names(targets), ", "))));
    }
    return lines;
  }

 private:
  std::vector<std::string> order_;
  std::unordered_map<std::string, std::vector<size_t>> targets_;
};

void add_messages(SharedLines& lines, const Reaction& reaction) {
  const Result& result = *reaction.result;
  const auto add = [&](std::string_view severity, std::string_view text) {
    lines.add(format("{}: {}: {}", reaction.sample->file, severity, abridge(text, 1000)),
              reaction.targets);
  };
  if (!result.reason.empty() && result.verdict != Verdict::skip)
    add(is_failure(result.verdict) ? "error" : "note", result.reason);
  for (const Message& message : result.messages)
    lines.add(message_line(*reaction.sample, message), reaction.targets);
  if (result.messages.empty()) {
    for (const std::string_view line : split_lines(result.log)) {
      if (!trim(line).empty()) add("note", line);
    }
  }
  for (const Finding& finding : result.findings)
    add("note", "the driver breaks " + describe(finding));
}

}  // namespace

std::string comparison_text(const Devices& devices, const Comparison& comparison) {
  SharedLines outcomes;
  SharedLines messages;
  for (const Reaction& reaction : comparison.reactions) {
    const bool skipped = reaction.result->verdict == Verdict::skip;
    outcomes.add(
        std::string(reaction.outcome()) + (skipped ? " (" + reaction.result->reason + ')' : ""),
        reaction.targets);
    add_messages(messages, reaction);
  }
  std::string out = format("{}: {}{}\n", printable(comparison.sample->name),
                           comparison.disagree ? "DRIVERS DISAGREE: " : "",
                           join(outcomes.each(devices, "{} on {}"), "; "));
  for (const std::string& line : messages.each(devices, "{} [{}]")) out += line + '\n';
  return out;
}

std::string shaders_text(const Run& run, bool lists_all) {
  const Devices devices(run);
  const std::vector<Comparison> comparisons = compare_samples(run);
  std::string out;
  std::vector<std::map<std::string_view, size_t>> counts(run.targets.size());
  for (const Comparison& comparison : comparisons) {
    if (lists_all || comparison.has_something_to_say()) out += comparison_text(devices, comparison);
    for (const Reaction& reaction : comparison.reactions) {
      for (const size_t target : reaction.targets) ++counts[target][reaction.outcome()];
    }
  }
  if (!out.empty()) out += '\n';
  for (size_t i = 0; i < run.targets.size(); ++i) {
    out += format("{:24}", printable(run.targets[i].id));
    for (const auto& [outcome, count] : counts[i]) out += format("  {} {}", outcome, count);
    out += '\n';
  }
  for (const std::string& remark : remarks_on(run, Detail::brief))
    out += printable("- " + remark) + '\n';
  return out + shaders_headline(run, comparisons) + ".\n";
}

}  // namespace infolog
