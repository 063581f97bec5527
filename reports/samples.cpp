#include "reports/samples.hpp"

#include <algorithm>
#include <utility>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "harness/results/diagnostics.hpp"

namespace infolog {
namespace {

/// Lines for one file, each with the targets that gave it.
class Messages {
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
      const std::string names = join(devices.names(targets), ", ");
      lines.push_back(printable(format(fmt::runtime(pattern), line, names)));
    }
    return lines;
  }

 private:
  std::vector<std::string> order_;
  std::unordered_map<std::string, std::vector<size_t>> targets_;
};

void add_messages(Messages& messages, const std::string& file, const Reaction& reaction) {
  const Result& result = *reaction.result;
  const auto add = [&](std::optional<int> line, std::string_view severity, std::string_view text) {
    messages.add(format("{}{}: {}: {}", file, line ? format(":{}", *line) : "", severity,
                        abridge(text, 1000)),
                 reaction.targets);
  };
  if (!result.reason.empty() && result.verdict != Verdict::skip) {
    add({}, is_failure(result.verdict) ? "error" : "note", result.reason);
  }
  const std::vector<Diagnostic> diagnostics = parse_diagnostics(result.log);
  for (const Diagnostic& diagnostic : diagnostics) {
    add(diagnostic.line, diagnostic.severity(), diagnostic.text);
  }
  if (diagnostics.empty()) {
    for (const std::string_view line : split_lines(result.log)) {
      if (!trim(line).empty()) add({}, "note", line);
    }
  }
  for (const Finding& finding : result.findings) {
    add({}, "note", "the driver breaks " + describe(finding));
  }
}

}  // namespace

std::string_view Reaction::outcome() const {
  if (result->accepted) return *result->accepted ? "compiles" : "fails";
  switch (result->verdict) {
    case Verdict::skip: return "skipped";
    case Verdict::crash: return "crashes";
    case Verdict::timeout: return "hangs";
    default: return "not judged";
  }
}

bool Comparison::disagree() const {
  std::string_view seen;
  return std::ranges::any_of(reactions, [&](const Reaction& it) {
    if (!was_exercised(it.result->verdict)) return false;
    const std::string_view before = std::exchange(seen, it.outcome());
    return !before.empty() && before != seen;
  });
}

std::vector<Comparison> compare_samples(const Run& run) {
  std::vector<Comparison> comparisons;
  std::unordered_map<std::string_view, size_t> index;
  for (const Sample& sample : run.samples) {
    index.emplace(sample.name, comparisons.size());
    comparisons.push_back({&sample, {}});
  }
  for (size_t target = 0; target < run.targets.size(); ++target) {
    for (const Result& result : run.targets[target].samples) {
      const auto entry = index.find(result.id);
      if (entry == index.end()) continue;
      std::vector<Reaction>& reactions = comparisons[entry->second].reactions;
      auto same =
          std::ranges::find_if(reactions, [&](const Reaction& it) { return *it.result == result; });
      if (same == reactions.end()) same = reactions.insert(same, {&result, {}});
      same->targets.push_back(target);
    }
  }
  return comparisons;
}

std::string shaders_text(const Run& run) {
  const Devices devices(run);
  std::string out;
  size_t disagreements = 0;
  std::vector<std::map<std::string_view, size_t>> counts(run.targets.size());
  for (const Comparison& comparison : compare_samples(run)) {
    const std::string& file = comparison.sample->name;
    Messages outcomes;
    Messages messages;
    for (const Reaction& reaction : comparison.reactions) {
      const bool skipped = reaction.result->verdict == Verdict::skip;
      outcomes.add(
          std::string(reaction.outcome()) + (skipped ? " (" + reaction.result->reason + ')' : ""),
          reaction.targets);
      add_messages(messages, file, reaction);
      for (const size_t target : reaction.targets) ++counts[target][reaction.outcome()];
    }
    disagreements += comparison.disagree() ? 1 : 0;
    out += format("{}: {}{}\n", printable(file), comparison.disagree() ? "DRIVERS DISAGREE: " : "",
                  fmt::join(outcomes.each(devices, "{} on {}"), "; "));
    for (const std::string& line : messages.each(devices, "{} [{}]")) out += line + '\n';
  }
  out += '\n';
  for (size_t i = 0; i < run.targets.size(); ++i) {
    out += format("{:24}", printable(run.targets[i].id));
    for (const auto& [outcome, count] : counts[i]) out += format("  {} {}", outcome, count);
    out += '\n';
  }
  for (const auto& [name, reason] : run.unavailable) {
    out += printable(format("Unavailable: {}: {}", name, reason)) + '\n';
  }
  return out + format("{} on {}; drivers disagree on {}{}.\n",
                      count_of(run.samples.size(), "shader"),
                      count_of(run.targets.size(), "target"), disagreements,
                      run.incomplete ? " (incomplete)" : "");
}

}  // namespace infolog
