#pragma once

#include "harness/supervisor/deadlines.hpp"
#include "harness/supervisor/executor.hpp"

namespace infolog {

/// A result to shrink, and the rule that it must go on breaking: none for a crash or a hang.
struct Example {
  Result* result;
  std::string rule;
};

/// Replaces each example's script and calls with the shrunk ones. The script is left empty if it
/// does not reproduce the finding in a fresh worker. Shrinking stops early after `limit` for one
/// example, or after ten times that for all.
void shrink_examples(const std::vector<Example>& examples, Executor& executor, Seconds limit);

}  // namespace infolog
