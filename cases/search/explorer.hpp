// Turns a trial that went wrong into a finding with a name, and steers later trials past it.
#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "cases/search/trial.hpp"

namespace infolog::search {

/// What is left of a trial after shrinking.
struct Discovery {
  Steps steps;
  std::string outcome;  ///< The rule that it breaks; or else "crash", "timeout" or "skip".
  Result result;

  [[nodiscard]] Kinds needed_kinds(const Generator& generator) const;
  /// "compile_cached@shader-log.compile.overwrites", whatever seed led to it.
  [[nodiscard]] std::string name(const Generator& generator) const;
};

/// The kinds' names, with `joint` between.
std::string names_of(const Generator& generator, const Kinds& kinds, std::string_view joint);

/// Kinds of step that are known to go wrong together.
struct Pattern {
  Kinds kinds;
  std::string outcome;
  std::string reason;
  /// Trials go on after such a breach, or cannot do without these kinds.
  bool is_tolerated;
};

/// For one generator on one target. Several threads may use it at once.
class Explorer {
 public:
  using Play = std::function<Result(const Steps&)>;
  using RecordingPlay = std::function<Result(const Steps&, Recording)>;

  explicit Explorer(const Generator& generator, std::vector<Pattern> known = {})
      : generator_(generator), known_(std::move(known)) {}

  /// Leaves out one kind of each pattern that is known to end a trial. `kept` stays if it can.
  [[nodiscard]] Steps avoiding_known(Steps steps, Random& random,
                                     std::optional<size_t> kept = {}) const;
  /// Shrinks the trial for each outcome that no known pattern explains, and learns the patterns.
  std::vector<Discovery> examine(const Steps& steps, const Result& result,
                                 const RecordingPlay& play_with);

  [[nodiscard]] std::vector<Pattern> patterns() const;
  /// The patterns that trials avoid, by name, each with its reason.
  [[nodiscard]] std::map<std::string, std::string> left_out() const;

 private:
  [[nodiscard]] std::vector<std::string> unexplained(const Steps& steps,
                                                     const Result& result) const;
  [[nodiscard]] Discovery shrunk(Discovery found, const Play& play) const;

  /// Nothing if the breach has to repeat, and does not.
  [[nodiscard]] std::optional<Discovery> shortest_form(const Discovery& found,
                                                       const Play& play) const;
  /// Puts one of the generator's substitutes for each step that it can.
  [[nodiscard]] Discovery generalised(Discovery found, const Play& play) const;

  const Generator& generator_;
  mutable std::mutex mutex_;
  std::vector<Pattern> known_;
};

}  // namespace infolog::search
