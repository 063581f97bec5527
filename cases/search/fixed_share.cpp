// The fixed-seed search cases of every run: one for each kind of step, and a plain one.
#include "cases/families.hpp"
#include "cases/search/explorer.hpp"
#include "cases/search/sequences/fixed_sequences.hpp"
#include "cases/search/sources/source_writer.hpp"
#include "cases/search/sources/sources.hpp"

namespace infolog {
namespace {

using namespace search;  // NOLINT(*-using-namespace)

/// None for the plain case, which has only the basic kinds.
using OwnKind = std::optional<size_t>;

struct SearchFamily {
  const Generator& generator;
  std::string_view sentence;  ///< With {} for what a kind is about.
  std::vector<Steps> (*draw)(OwnKind, Random&);
  /// Whether this kind's trials have all the other kinds too.
  bool (*is_broad)(size_t kind);
  bool has_plain_case = true;

  /// The broad ones come last, for they leave out what the others find.
  [[nodiscard]] std::vector<OwnKind> cases(bool broad) const {
    std::vector<OwnKind> kinds;
    if (!broad && has_plain_case) kinds.emplace_back();
    for (size_t kind = 0; kind < generator.kinds.size(); ++kind) {
      if (generator.kinds[kind].role != Role::basic && is_broad(kind) == broad)
        kinds.emplace_back(kind);
    }
    return kinds;
  }

  /// The kinds that the broad cases mix in.
  [[nodiscard]] std::vector<size_t> mixed_in() const {
    std::vector<size_t> kinds;
    for (const OwnKind kind : cases(false)) {
      if (kind && generator.kinds[*kind].role != Role::hazard) kinds.push_back(*kind);
    }
    return kinds;
  }
};

struct Row {
  Description description;
  const SearchFamily* family;
  OwnKind kind;
};

struct Played {
  std::vector<Discovery> discoveries;
  std::optional<Result> pass;  ///< The first trial that passed.
  Stop unjudged{Verdict::inconclusive, "faults that other cases show are in the way"};
};

Played play_trials(Probe& probe, const SearchFamily& family, OwnKind kind);

/// What each case found in this worker.
std::map<std::pair<const SearchFamily*, OwnKind>, std::vector<Pattern>>& remembered() {
  static std::map<std::pair<const SearchFamily*, OwnKind>, std::vector<Pattern>> patterns;
  return patterns;
}

/// Plays that case if it has not run yet, so that the order of the cases does not matter.
const std::vector<Pattern>& found_by(Probe& probe, const SearchFamily& family, OwnKind kind) {
  if (!remembered().contains({&family, kind})) play_trials(probe, family, kind);
  return remembered().at({&family, kind});
}

Played play_trials(Probe& probe, const SearchFamily& family, OwnKind kind) {
  std::vector<Pattern> known;
  if (kind && family.is_broad(*kind)) {
    known = found_by(probe, family, std::nullopt);
    for (const size_t other : family.mixed_in()) {
      if (std::ranges::count(probe.left_out, family.generator.case_of(other)) > 0) {
        known.push_back({.kinds = {other}, .outcome = "crash", .is_tolerated = false});
      } else {
        std::ranges::copy(found_by(probe, family, other), std::back_inserter(known));
      }
    }
  }
  Explorer explorer(family.generator, std::move(known));
  const auto play = [&](const Steps& steps, Recording recording) {
    return probe.run_subcase([&](Probe& other) { family.generator.play(other, steps); }, recording);
  };
  const auto has_own_kind = [&](const Steps& steps) {
    return !kind || kinds_in(steps).contains(*kind);
  };
  uint32_t seed = 0;
  for (const char letter : kind ? family.generator.kinds[*kind].name : "")
    seed = 31 * seed + letter;
  Random random(seed);

  Played played;
  for (Steps steps : family.draw(kind, random)) {
    // Once more without whatever got in the way, for as long as that changes the trial.
    for (std::optional<Steps> last;
         (steps = explorer.avoiding_known(steps, random, kind)) != last && has_own_kind(steps);
         last = steps) {
      Result result = play(steps, Recording::none);
      if (result.verdict == Verdict::error) throw Stop{result.verdict, result.reason};
      for (Discovery& found : explorer.examine(steps, result, play)) {
        if (found.outcome != "skip") {
          played.discoveries.push_back(std::move(found));
        } else if (has_own_kind(found.steps) || found.steps.empty()) {
          played.unjudged = {Verdict::skip, found.result.reason};
        }
      }
      if (result.verdict == Verdict::inconclusive) played.unjudged.reason = result.reason;
      if (result.verdict == Verdict::pass && !played.pass) played.pass = std::move(result);
    }
  }
  remembered()[{&family, kind}] = explorer.patterns();
  return played;
}

/// Whether another case shows the fault with some of the finding's kinds, less this case's own.
bool is_another_cases(Probe& probe, const Row& row, const Discovery& found) {
  if (!row.kind) return false;
  const Generator& generator = row.family->generator;
  Kinds others = kinds_in(found.steps);
  const bool needs_own_kind = others.erase(*row.kind) > 0;
  std::vector<OwnKind> candidates;
  if (row.family->has_plain_case) candidates.emplace_back();
  std::ranges::copy_if(others, std::back_inserter(candidates),
                       [&](size_t kind) { return generator.kinds[kind].role != Role::basic; });
  others.merge(basic_kinds(generator));
  const auto shows_it = [&](const Pattern& it) {
    // One fault may show under several rules.
    const bool is_alike = it.outcome == found.outcome ||
                          (!needs_own_kind && !it.is_tolerated && it.outcome != "skip");
    return is_alike && std::ranges::includes(others, it.kinds);
  };
  return std::ranges::any_of(candidates, [&](OwnKind other) {
    return std::ranges::any_of(found_by(probe, *row.family, other), shows_it);
  });
}

void plays_trials(Probe& probe, const Getter& /*getter*/, const Row& row) {
  Played played = play_trials(probe, *row.family, row.kind);
  std::erase_if(played.discoveries,
                [&](const Discovery& it) { return is_another_cases(probe, row, it); });
  if (!played.pass && played.discoveries.empty()) throw Stop(played.unjudged);
  if (played.pass) probe.adopt(std::move(*played.pass));
  for (Discovery& found : played.discoveries) probe.adopt(std::move(found.result));
}

std::vector<Steps> draw_sources(OwnKind kind, Random& /*random*/) {
  if (!kind) return {{}};
  std::vector<Steps> trials;
  for (unsigned trial = 0; trial < trials_for(*kind); ++trial)
    trials.push_back(source_trial(*kind, trial));
  return trials;
}

void add_family(Catalog& catalog, const SearchFamily& family) {
  std::vector<Row> rows;
  for (const bool broad : {false, true}) {
    std::vector<std::string> includes;
    for (const size_t kind : broad ? family.mixed_in() : std::vector<size_t>())
      includes.push_back(family.generator.case_of(kind));
    for (const OwnKind kind : family.cases(broad)) {
      const StepKind own =
          kind ? family.generator.kinds[*kind] : StepKind{"plain", Role::basic, "nothing special"};
      rows.push_back({.description = {.name = std::string(own.name),
                                      .about = format(fmt::runtime(family.sentence), own.about),
                                      .rules = family.generator.rules,
                                      .on = kShader,
                                      .uses_every_getter = true,
                                      .includes = includes},
                      .family = &family,
                      .kind = kind});
    }
  }
  catalog.family(family.generator.name, plays_trials).add(rows);
}

}  // namespace

void add_sequence_cases(Catalog& catalog) {
  static const SearchFamily kFamily{
      .generator = sequences(),
      .sentence = "Logs and statuses stay right with {}.",
      .draw = fixed_sequences,
      .is_broad = [](size_t kind) { return sequences().kinds[kind].role == Role::setting; }};
  add_family(catalog, kFamily);
}

void add_source_cases(Catalog& catalog) {
  static const SearchFamily kFamily{.generator = sources(),
                                    .sentence = "A source with {} is read correctly.",
                                    .draw = draw_sources,
                                    .is_broad = [](size_t kind) { return kind < kOptions; }};
  add_family(catalog, kFamily);
}

void add_race_cases(Catalog& catalog) {
  static const SearchFamily kFamily{
      .generator = races(),
      .sentence = "Racing threads get their own results from {}.",
      .draw = [](OwnKind kind, Random&) { return std::vector<Steps>{{{kind.value()}}}; },
      .is_broad = [](size_t) { return false; },
      .has_plain_case = false};
  add_family(catalog, kFamily);
}

}  // namespace infolog
