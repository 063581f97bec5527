// A trial is a list of steps that one generator knows how to play. Any part of a trial is a trial
// too, for a step that does not fit where it stands does nothing. That is what lets it shrink.
#pragma once

#include <random>
#include <set>

#include "cases/rules.hpp"
#include "harness/probe/probe.hpp"

namespace infolog::search {

struct Step {
  size_t kind = 0;  ///< An index into its generator's kinds.
  /// They choose an object, a spelling or a size, and 0 is the plainest choice.
  unsigned first = 0;
  unsigned second = 0;
  bool operator==(const Step&) const = default;
};
using Steps = std::vector<Step>;
using Kinds = std::set<size_t>;

enum class Role {
  basic,  ///< A step that gives the others something to work on.
  command,
  /// A command that is known to crash a driver, so no other case of a run has it.
  hazard,
  look,     ///< It only asks.
  setting,  ///< It holds for the whole trial, wherever it stands.
};

struct StepKind {
  std::string_view name;
  Role role;
  std::string_view about;
  /// The more general kind, which stands for this one in a finding's name. A source's finding with
  /// only one kind keeps that one's name.
  std::string_view form_of{};
  /// It can hide OUT_OF_MEMORY, which excuses anything. So a breach counts only if it repeats.
  bool hides_errors = false;
};

struct Generator {
  std::string_view name;
  std::vector<StepKind> kinds;
  size_t most_kinds;  ///< In one trial.
  size_t most_steps;
  /// Many histories lead to one fault, so only the last command is part of a finding's name.
  bool names_last_command;
  Rules rules;
  void (*play)(Probe&, const Steps&);
  /// Steps that may do all that another step was needed for, such as having some lines. The
  /// shrinker tries them in turn. The first stands for any step at all, and is left out of names.
  Steps substitutes{};
  Steps ending{};  ///< Of half of the trials.

  [[nodiscard]] size_t kind_named(std::string_view wanted) const;
  /// The id of the case of `run` for a kind that is not basic.
  [[nodiscard]] std::string case_of(size_t kind) const;
};

const Generator& sequences();
const Generator& sources();
const Generator& races();
const std::array<const Generator*, 3>& all_generators();

/// This engine's numbers are the same everywhere; those of the standard distributions are not.
using Random = std::mt19937;

/// Swarm testing: a few kinds, so that long runs of one thing come up, as they never would in an
/// even draw from all.
Kinds draw_kinds(const Generator& generator, Random& random);
/// Every one of the kinds comes up, and a setting just once.
Steps draw_steps(const Generator& generator, const Kinds& kinds, size_t count, Random& random);
Kinds basic_kinds(const Generator& generator);
Kinds kinds_in(const Steps& steps);

/// For Job::trial.
std::vector<int64_t> encode(const Generator& generator, const Steps& steps);
void play_encoded(Probe& probe, const std::vector<int64_t>& trial);

}  // namespace infolog::search
