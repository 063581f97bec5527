// The fixed-seed search cases of every run: one for each kind of step.
#include "cases/families.hpp"
#include "cases/search/explorer.hpp"
#include "cases/search/fixed_sequences.hpp"
#include "cases/search/sources.hpp"

namespace infolog {
namespace {

using namespace search;  // NOLINT(*-using-namespace)

struct Share {
  Description description;
  const Generator* generator;
  std::optional<size_t> kind;  ///< None for the basic kinds alone.
  std::vector<Steps> (*draw)(std::optional<size_t> kind, Random&);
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

/// A finding that repeats without this case's kind of step is left to another case.
void plays_share(Probe& probe, const Getter& /*getter*/, const Share& share) {
  Explorer explorer(*share.generator);
  const auto play = [&](const Steps& steps) {
    return probe.run_subcase([&](Probe& other) { share.generator->play(other, steps); });
  };
  std::seed_seq seed(share.description.name.begin(), share.description.name.end());
  Random random(seed);
  Stop unjudged{Verdict::inconclusive, "faults that other cases show are in the way"};
  bool is_judged = false;
  for (Steps steps : share.draw(share.kind, random)) {
    Result result;
    // Once more without whatever got in the way, for as long as that changes the trial.
    for (Steps played; (steps = explorer.avoiding_known(steps, random, share.kind)) != played ||
                       result.id.empty();) {
      if (share.kind && !kinds_in(steps).contains(*share.kind)) break;
      result = play(played = steps);
      if (result.verdict == Verdict::error) throw Stop{result.verdict, result.reason};
      for (Discovery& found : explorer.examine(steps, result, play)) {
        if (share.kind && !kinds_in(found.steps).contains(*share.kind) &&
            !(found.outcome == "skip" && found.steps.empty()))
          continue;
        if (found.outcome == "skip") skip(found.result.reason);
        is_judged = true;
        probe.adopt(std::move(found.result));
      }
    }
    if (result.verdict == Verdict::inconclusive) unjudged.reason = result.reason;
    if (result.verdict == Verdict::pass && !std::exchange(is_judged, true))
      probe.adopt(std::move(result));
  }
  if (!is_judged) throw unjudged;
}

/// `sentence` has {} for what a kind is about.
void add_share(Catalog& catalog, const Generator& generator, std::string_view sentence,
               decltype(Share::draw) draw) {
  std::vector<Share> rows;
  const auto add = [&](std::string_view name, std::string_view about, std::optional<size_t> kind) {
    rows.push_back({.description = {.name = std::string(name),
                                    .about = format(fmt::runtime(sentence), about),
                                    .rules = generator.rules,
                                    .on = kShader,
                                    .uses_every_getter = true},
                    .generator = &generator,
                    .kind = kind,
                    .draw = draw});
  };
  if (&generator != &races()) add("plain", "nothing special", std::nullopt);
  for (size_t kind = 0; kind < generator.kinds.size(); ++kind) {
    if (const StepKind& own = generator.kinds[kind]; own.role != Role::basic)
      add(own.name, own.about, kind);
  }
  catalog.family(generator.name, plays_share).add(rows);
}

}  // namespace

void add_search_cases(Catalog& catalog) {
  add_share(catalog, sequences(), "Logs follow the model through random commands, with {}.",
            fixed_sequences);
  add_share(catalog, sources(),
            "A source with {} gets the right status, messages and line numbers.", draw_sources);
  add_share(catalog, races(), "Racing threads get their own results from {}.", draw_race);
}

}  // namespace infolog
