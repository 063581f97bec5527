// The fixed-seed search cases of every run: one for each kind of step.
#include "cases/families.hpp"
#include "cases/search/explorer.hpp"
#include "cases/search/sources.hpp"

namespace infolog {
namespace {

using namespace search;  // NOLINT(*-using-namespace)

struct Share {
  Description description;
  const Generator* generator;
  std::optional<size_t> kind;  ///< None for the basic kinds alone.
  unsigned trials;
  size_t steps;
};

bool is_sequence_setting(const Generator& generator, size_t kind) {
  return &generator == &sequences() && generator.kinds[kind].role == Role::setting;
}

Steps draw(const Share& share, unsigned trial, Random& random) {
  const Generator& generator = *share.generator;
  Kinds kinds = basic_kinds(generator);
  if (share.kind) kinds.insert(*share.kind);
  if (&generator == &sequences() && trial == 1) kinds.insert(generator.kind_named("watched"));
  // A setting's trials share out all the other kinds between them.
  if (share.kind && is_sequence_setting(generator, *share.kind)) {
    for (size_t kind = trial; kind < generator.kinds.size(); kind += share.trials) {
      if (generator.kinds[kind].role != Role::setting) kinds.insert(kind);
    }
  }
  Steps steps = draw_steps(generator, kinds, std::max(share.steps, 3 * kinds.size() / 2), random);
  if (!share.kind || generator.names_last_command) {
    // Its own kind gets about a third of the steps.
    const bool repeats = share.kind && generator.kinds[*share.kind].role != Role::setting;
    for (size_t i = 2; repeats && i < steps.size(); i += 3) {
      if (generator.kinds[steps[i].kind].role == Role::basic) steps[i].kind = *share.kind;
    }
    return steps;
  }
  // Each spelling comes up in turn.
  for (Step& step : steps) step.first = step.second = trial;
  if (&generator == &sources()) steps = with_sample_lines(steps.front());
  return steps;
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
  for (unsigned trial = 0; trial < share.trials; ++trial) {
    Steps steps = draw(share, trial, random);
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
        return probe.adopt(std::move(found.result));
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
               const std::function<unsigned(size_t)>& trials, size_t steps) {
  std::vector<Share> rows;
  if (&generator != &races()) {
    const bool has_basics = !basic_kinds(generator).empty();
    rows.push_back(
        {{"plain", format(fmt::runtime(sentence), "nothing special"), generator.rules, kShader},
         &generator,
         std::nullopt,
         has_basics ? 4U : 1U,
         steps});
  }
  for (size_t kind = 0; kind < generator.kinds.size(); ++kind) {
    const StepKind& own = generator.kinds[kind];
    if (own.role == Role::basic) continue;
    rows.push_back({{std::string(own.name), format(fmt::runtime(sentence), own.about),
                     generator.rules, kShader},
                    &generator,
                    kind,
                    trials(kind),
                    steps});
  }
  catalog.family(generator.name, plays_share).add(rows);
}

}  // namespace

void add_search_cases(Catalog& catalog) {
  add_share(
      catalog, sequences(), "Logs follow the model through random commands, with {}.",
      [](size_t kind) { return is_sequence_setting(sequences(), kind) ? 3 : 2; }, 12);
  add_share(catalog, sources(),
            "A source with {} gets the right status, messages and line numbers.", spellings_of, 1);
  add_share(
      catalog, races(), "Racing threads get their own results from {}.", [](size_t) { return 1; },
      1);
}

}  // namespace infolog
