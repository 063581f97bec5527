#include "reports/samples.hpp"

#include <unordered_map>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "harness/results/outcome.hpp"

namespace infolog {
namespace {

bool outcomes_differ(const Run& run, const std::vector<Reaction>& reactions) {
  std::map<std::string_view, std::string_view> by_profile;
  for (const Reaction& reaction : reactions) {
    if (!reaction.result->accepted && !crashed_or_hung(reaction.result->verdict)) continue;
    for (const size_t target : reaction.targets) {
      if (by_profile.emplace(run.targets[target].profile, reaction.outcome()).first->second !=
          reaction.outcome())
        return true;
    }
  }
  return false;
}

}  // namespace

std::string_view Reaction::outcome() const {
  if (result->accepted && is_program(*sample)) return *result->accepted ? "links" : "does not link";
  if (result->accepted) return *result->accepted ? "compiles" : "fails";
  switch (result->verdict) {
    case Verdict::skip: return "skipped";
    case Verdict::crash: return "crashes";
    case Verdict::timeout: return "hangs";
    default: return "not judged";
  }
}

bool Reaction::warns() const {
  return result->accepted == true && std::ranges::any_of(result->messages, &Message::is_warning);
}

bool Comparison::nobody_compiled() const {
  return std::ranges::all_of(
      reactions, [](const Reaction& it) { return it.result->verdict == Verdict::skip; });
}

bool Comparison::has_something_to_say() const {
  // Some drivers remark on every success, in words that are no message.
  return nobody_compiled() || std::ranges::any_of(reactions, [](const Reaction& it) {
           const Result& result = *it.result;
           return result.verdict != Verdict::skip &&
                  (result.accepted != true || !result.messages.empty() || !result.findings.empty());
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
      auto& [sample, reactions, disagree] = comparisons[entry->second];
      auto same = std::ranges::find_if(
          reactions, [&result](const Reaction& it) { return *it.result == result; });
      if (same == reactions.end()) same = reactions.insert(same, {sample, &result, {}});
      same->targets.push_back(target);
    }
  }
  for (Comparison& comparison : comparisons)
    comparison.disagree = outcomes_differ(run, comparison.reactions);
  return comparisons;
}

Place place_of(const Sample& sample, const Message& message) {
  return message.line == 0 || is_program(sample) ? Place{sample.file}
                                                 : sample.shaders.front().place_of(message.line);
}

std::string message_line(const Sample& sample, const Message& message) {
  const auto [file, line] = place_of(sample, message);
  std::string doubt;
  if (!message.claimed.empty())
    doubt = format(" (the driver says {}, which cannot be traced to a line)", message.claimed);
  if (message.more_lines > 0)
    doubt = format(" (somewhere in lines {} to {})", line, line + message.more_lines);
  return format("{}{}: {}: {}{}", file, line > 0 ? format(":{}", line) : "", severity_of(message),
                abridge(message.text, 1000), doubt);
}

std::string shaders_headline(const Run& run, const std::vector<Comparison>& comparisons) {
  const auto count = [&](const auto& is_one) {
    return static_cast<size_t>(std::ranges::count_if(comparisons, is_one));
  };
  const size_t programs = count([](const Comparison& it) { return is_program(*it.sample); });
  const size_t objections =
      count([](const Comparison& it) { return !it.sample->objection.empty(); });
  const RunOutcome outcome = outcome_of(run);
  return format(
      "{}{}{} on {}: {} with errors, {} with warnings, {} that every target skipped; drivers "
      "disagree on {}{}",
      outcome.status == kAsExpected ? "" : format("{}. ", outcome.title()),
      count_of(comparisons.size() - programs, "shader"),
      programs > 0 ? " and " + count_of(programs, "program") : "",
      count_of(run.targets.size(), "target"), count([](const Comparison& it) {
        return std::ranges::any_of(it.reactions, &Reaction::fails);
      }),
      count(
          [](const Comparison& it) { return std::ranges::any_of(it.reactions, &Reaction::warns); }),
      count(&Comparison::nobody_compiled), count(&Comparison::disagree),
      objections > 0 ? format("; --fail-on objects to {}", objections) : "");
}

}  // namespace infolog
