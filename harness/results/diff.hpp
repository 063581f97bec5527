#pragma once

#include "harness/results/results.hpp"

namespace infolog {

struct Change {
  std::string target;
  std::string case_id;
  std::string before;
  std::string after;
};

struct Diff {
  std::vector<Change> regressions;
  std::vector<Change> lost_coverage;
  std::vector<Change> fixes;
  std::vector<std::string> vanished;
  std::vector<std::string> added;
  std::vector<std::string> not_done;  ///< What the later run could not do.
  std::vector<std::string> upgrades;  ///< Paired targets whose name or driver differs.

  [[nodiscard]] bool is_worse() const {
    return !regressions.empty() || !lost_coverage.empty() || !vanished.empty() || !not_done.empty();
  }
};

Diff diff(const Run& before, const Run& after);

}  // namespace infolog
