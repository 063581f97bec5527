// The fixed-seed search cases of every run: one for each kind of step.
#include "cases/families.hpp"
#include "cases/search/explorer.hpp"
#include "cases/search/fixed_sequences.hpp"
#include "cases/search/source_writer.hpp"
#include "cases/search/sources.hpp"

namespace infolog {
namespace {

using namespace search;  // NOLINT(*-using-namespace)

struct Share {
  Description description;
  const Generator* generator;
  std::optional<size_t> kind;  ///< None for the basic kinds alone.
  std::vector<Steps> (*draw)(std::optional<size_t> kind, Random&);
  std::shared_ptr<const std::vector<Share>> learns_from = std::make_shared<std::vector<Share>>();
};

std::vector<Steps> draw_sources(std::optional<size_t> kind, Random& /*random*/) {
  if (!kind) return {{}};
  std::vector<Steps> trials;
  for (unsigned trial = 0; trial < trials_for(*kind); ++trial)
    trials.push_back(source_trial(*kind, trial));
  return trials;
}

std::vector<Steps> draw_race(std::optional<size_t> kind, Random& /*random*/) {
  return {{{kind.value()}}};
}

struct Played {
  std::vector<Pattern> patterns;
  std::optional<Stop> unjudged;  ///< Why no trial could be judged.
};

/// A finding that repeats without the case's own kind of step is left to another case.
Played play_trials(Probe& probe, const Share& share, std::vector<Pattern> known) {
  Explorer explorer(*share.generator, std::move(known));
  const auto play = [&](const Steps& steps, Recording recording) {
    return probe.run_subcase([&](Probe& other) { share.generator->play(other, steps); }, recording);
  };
  const auto has_own_kind = [&](const Steps& steps) {
    return !share.kind || kinds_in(steps).contains(*share.kind);
  };
  std::seed_seq seed(share.description.name.begin(), share.description.name.end());
  Random random(seed);
  Stop unjudged{Verdict::inconclusive, "faults that other cases show are in the way"};
  bool is_judged = false;
  for (Steps steps : share.draw(share.kind, random)) {
    Result result;
    // Once more without whatever got in the way, for as long as that changes the trial.
    for (std::optional<Steps> played;
         (steps = explorer.avoiding_known(steps, random, share.kind)) != played &&
         has_own_kind(steps);) {
      result = play(*(played = steps), Recording::none);
      if (result.verdict == Verdict::error) throw Stop{result.verdict, result.reason};
      for (Discovery& found : explorer.examine(steps, result, play)) {
        if (found.outcome == "skip") {
          if (has_own_kind(found.steps) || found.steps.empty())
            unjudged = {Verdict::skip, found.result.reason};
        } else if (has_own_kind(found.steps)) {
          is_judged = true;
          probe.adopt(std::move(found.result));
        }
      }
    }
    if (result.verdict == Verdict::inconclusive) unjudged.reason = result.reason;
    if (result.verdict == Verdict::pass && !std::exchange(is_judged, true))
      probe.adopt(std::move(result));
  }
  return {explorer.patterns(), is_judged ? std::nullopt : std::optional(unjudged)};
}

/// A setting's trials have every other kind of step, and leave out what those kinds' own cases
/// find. A worker remembers that, or else finds it out, so the order of the cases does not matter.
void plays_share(Probe& probe, const Getter& /*getter*/, const Share& share) {
  static std::map<std::pair<const Generator*, std::string>, std::vector<Pattern>> remembered;
  std::vector<Pattern> known;
  for (const Share& other : *share.learns_from) {
    const auto [patterns, is_new] =
        remembered.try_emplace({other.generator, other.description.name});
    if (is_new)
      probe.run_subcase([&, &found = patterns->second](
                            Probe& apart) { found = play_trials(apart, other, {}).patterns; },
                        Recording::none);
    std::ranges::copy(patterns->second, std::back_inserter(known));
  }
  auto [patterns, unjudged] = play_trials(probe, share, std::move(known));
  remembered[{share.generator, share.description.name}] = std::move(patterns);
  if (unjudged) throw Stop(*unjudged);
}

/// `sentence` has {} for what a kind is about.
void add_share(Catalog& catalog, const Generator& generator, std::string_view sentence,
               decltype(Share::draw) draw, bool (*has_other_kinds)(size_t kind)) {
  const auto share_of = [&](std::string_view name, std::string_view about,
                            std::optional<size_t> kind) {
    return Share{.description = {.name = std::string(name),
                                 .about = format(fmt::runtime(sentence), about),
                                 .rules = generator.rules,
                                 .on = kShader,
                                 .uses_every_getter = true},
                 .generator = &generator,
                 .kind = kind,
                 .draw = draw};
  };
  const auto simple = std::make_shared<std::vector<Share>>();
  std::vector<Share> settings;
  if (&generator != &races()) simple->push_back(share_of("plain", "nothing special", std::nullopt));
  for (size_t kind = 0; kind < generator.kinds.size(); ++kind) {
    const StepKind& own = generator.kinds[kind];
    if (own.role != Role::basic)
      (has_other_kinds(kind) ? settings : *simple).push_back(share_of(own.name, own.about, kind));
  }
  for (Share& setting : settings) setting.learns_from = simple;
  catalog.family(generator.name, plays_share).add(*simple);
  catalog.family(generator.name, plays_share).add(settings);
}

}  // namespace

void add_search_cases(Catalog& catalog) {
  add_share(catalog, sequences(), "Logs follow the model through random commands, with {}.",
            fixed_sequences,
            [](size_t kind) { return sequences().kinds[kind].role == Role::setting; });
  add_share(catalog, sources(),
            "A source with {} gets the right status, messages and line numbers.", draw_sources,
            [](size_t kind) { return kind < kOptions; });
  add_share(catalog, races(), "Racing threads get their own results from {}.", draw_race,
            [](size_t) { return false; });
}

}  // namespace infolog
