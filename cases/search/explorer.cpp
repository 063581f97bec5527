#include "cases/search/explorer.hpp"

#include "harness/base/minimise.hpp"

namespace infolog::search {
namespace {

using Clock = std::chrono::steady_clock;

/// A wrong length or terminator leaves the log itself as the model has it.
bool is_about_reading(std::string_view outcome) {
  return (outcome.starts_with("any-log.") && outcome != "any-log.initial.empty" &&
          outcome != "any-log.read.repeatable") ||
         outcome == "error.outputs-untouched";
}

/// Stops at the first breach that is not about reading, since later ones may follow from it.
std::vector<std::string> outcomes_of(const Result& result) {
  if (result.verdict == Verdict::skip || crashed_or_hung(result.verdict))
    return {std::string(name_of(result.verdict))};
  std::vector<std::string> outcomes;
  for (const std::string& rule : result.broken) {
    outcomes.push_back(rule);
    if (!is_about_reading(rule)) break;
  }
  return outcomes;
}

}  // namespace

std::string names_of(const Generator& generator, const Kinds& kinds, std::string_view joint) {
  std::set<std::string_view> names;
  for (const size_t kind : kinds) names.insert(generator.kinds[kind].name);
  return names.empty() ? "plain" : join(names, joint);
}

Kinds Discovery::needed_kinds(const Generator& generator) const {
  Kinds kinds = kinds_in(steps);
  if (kinds.size() > 1 && !generator.substitutes.empty())
    kinds.erase(generator.substitutes[0].kind);
  return kinds;
}

std::string Discovery::name(const Generator& generator) const {
  Kinds kinds = needed_kinds(generator);
  if (generator.names_last_command) {
    const auto role_of = [&](size_t kind) { return generator.kinds[kind].role; };
    std::erase_if(kinds, [&](size_t kind) { return role_of(kind) != Role::setting; });
    const auto last = std::find_if(steps.rbegin(), steps.rend(),
                                   [&](const Step& it) { return role_of(it.kind) < Role::look; });
    // Any log will do to show a fault in reading, so how it was made is beside the point.
    if (last != steps.rend() && !is_about_reading(outcome)) kinds.insert(last->kind);
  }
  const bool keeps_own_name = kinds.size() == 1 && !generator.names_last_command;
  Kinds named;
  for (const size_t kind : kinds) {
    const std::string_view general = generator.kinds[kind].form_of;
    named.insert(general.empty() || keeps_own_name ? kind : generator.kind_named(general));
  }
  return format("{}@{}", names_of(generator, named, "+"), outcome);
}

Steps Explorer::avoiding_known(Steps steps, Random& random, std::optional<size_t> kept) const {
  const std::scoped_lock lock(mutex_);
  Kinds present = kinds_in(steps);
  for (const Pattern& pattern : known_) {
    if (pattern.is_tolerated || !std::ranges::includes(present, pattern.kinds)) continue;
    std::vector<size_t> choices(pattern.kinds.begin(), pattern.kinds.end());
    if (kept && choices.size() > 1) std::erase(choices, *kept);
    present.erase(choices[random() % choices.size()]);
  }
  std::erase_if(steps, [&](const Step& it) { return !present.contains(it.kind); });
  return steps;
}

std::vector<std::string> Explorer::unexplained(const Steps& steps, const Result& result) const {
  std::vector<std::string> outcomes = outcomes_of(result);
  if (outcomes.empty()) return outcomes;
  const Kinds present = kinds_in(steps);
  const std::scoped_lock lock(mutex_);
  for (const Pattern& pattern : known_) {
    if (std::ranges::includes(present, pattern.kinds)) std::erase(outcomes, pattern.outcome);
  }
  return outcomes;
}

Discovery Explorer::shrunk(Discovery found, const Play& play) const {
  // Only hangs take this long.
  const Clock::time_point end = Clock::now() + std::chrono::seconds(30);
  // Fewer steps may show one fault under another rule: the plainest form gives it its name.
  const auto attempt = [&](Steps candidate) -> std::optional<Steps> {
    if (Clock::now() > end) return std::nullopt;
    Result result = play(candidate);
    const std::vector<std::string> outcomes = unexplained(candidate, result);
    const auto alike = std::ranges::find_if(outcomes, [&](const std::string& it) {
      const auto stands_alone = [](std::string_view outcome) {
        return is_about_reading(outcome) || find_rule(outcome) == nullptr;
      };
      return it == found.outcome || (!stands_alone(it) && !stands_alone(found.outcome));
    });
    if (alike == outcomes.end()) return std::nullopt;
    found = {candidate, *alike, std::move(result)};
    return candidate;
  };
  minimise(found.steps, attempt);
  // Zeroing the choices can put two steps on the same object, which lets more steps be dropped.
  bool is_plainer = false;
  for (size_t i = 0; i < found.steps.size() && found.outcome != "skip"; ++i) {
    for (const auto choice : {&Step::first, &Step::second}) {
      Steps candidate = found.steps;
      if (std::exchange(candidate[i].*choice, 0) != 0) is_plainer |= attempt(candidate).has_value();
    }
  }
  if (is_plainer) minimise(found.steps, attempt);
  return found;
}

std::optional<Discovery> Explorer::shortest_form(const Discovery& found, const Play& play) const {
  const auto repeats = [&](const Discovery& it) {
    return find_rule(it.outcome) == nullptr || play(it.steps).breaks(it.outcome);
  };
  Discovery shortest = shrunk(found, play);
  if (!repeats(shortest)) {
    // A candidate failed for what the one before it had left in the context. Play each twice.
    shortest = shrunk(found, [&](const Steps& steps) {
      play(steps);
      return play(steps);
    });
  }
  const auto hides_errors = [&](const Step& it) { return generator_.kinds[it.kind].hides_errors; };
  for (int i = 0; i < 2 && std::ranges::any_of(shortest.steps, hides_errors); ++i) {
    if (!repeats(shortest)) return std::nullopt;
  }
  return shortest;
}

Discovery Explorer::generalised(Discovery found, const Play& play) const {
  if (found.steps.size() < 2 || find_rule(found.outcome) == nullptr) return found;
  for (size_t i = 0; i < found.steps.size(); ++i) {
    for (const Step& substitute : generator_.substitutes) {
      if (found.steps[i].kind == substitute.kind) break;
      Steps candidate = found.steps;
      candidate[i] = substitute;
      Result result = play(candidate);
      if (std::ranges::count(outcomes_of(result), found.outcome) == 0) continue;
      found.steps = std::move(candidate);
      found.result = std::move(result);
      break;
    }
  }
  return found;
}

std::vector<Discovery> Explorer::examine(const Steps& steps, const Result& result,
                                         const RecordingPlay& play_with) {
  const Play play = [&](const Steps& it) { return play_with(it, Recording::none); };
  std::vector<Discovery> discoveries;
  for (const std::string& outcome : unexplained(steps, result)) {
    const std::optional<Discovery> shortest = shortest_form({steps, outcome, result}, play);
    if (!shortest) continue;
    Discovery& found = discoveries.emplace_back(generalised(*shortest, play));
    if (find_rule(found.outcome) != nullptr && found.result.calls.empty()) {
      // Once more, for the evidence.
      if (Result recorded = play_with(found.steps, Recording::calls);
          recorded.breaks(found.outcome))
        found.result = std::move(recorded);
    }
    const std::scoped_lock lock(mutex_);
    for (const Kinds& kinds :
         std::set{shortest->needed_kinds(generator_), found.needed_kinds(generator_)}) {
      known_.push_back({.kinds = kinds,
                        .outcome = found.outcome,
                        .reason = find_rule(found.outcome) != nullptr ? "breaks " + found.outcome
                                                                      : found.result.reason,
                        .is_tolerated = kinds.empty() || is_about_reading(found.outcome)});
    }
  }
  return discoveries;
}

std::vector<Pattern> Explorer::patterns() const {
  const std::scoped_lock lock(mutex_);
  return known_;
}

std::map<std::string, std::string> Explorer::left_out() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::string> patterns;
  for (const Pattern& pattern : known_) {
    if (!pattern.is_tolerated) patterns[names_of(generator_, pattern.kinds, "+")] = pattern.reason;
  }
  return patterns;
}

}  // namespace infolog::search
