// A run whose cases are asked for one at a time, on workers that stay alive in between.
#pragma once

#include "cases/attribution.hpp"
#include "cli/running.hpp"

namespace infolog {

class LiveRun {
 public:
  explicit LiveRun(const Options& options)
      : options_(options), baseline_(baseline_choice(options)) {}

  /// A run of this one case. The first starts the drivers. Throws Interrupted.
  Run run_case(const Case& selected);
  [[nodiscard]] bool has_started() const { return !results_.empty(); }
  /// Shuts the drivers down. A case that ran several times has its worst result.
  Run finish();

 private:
  void start();

  const Options& options_;
  BaselineChoice baseline_;
  GeneralFaults attribution_;
  std::optional<Supervisor> supervisor_;
  std::vector<Obstacle> not_done_;
  /// By the case's place in the catalogue, and then by target.
  std::map<const Case*, std::map<std::string, Result>> results_;
};

}  // namespace infolog
