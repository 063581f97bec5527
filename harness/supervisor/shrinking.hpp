#pragma once

#include "harness/supervisor/deadlines.hpp"
#include "harness/supervisor/executor.hpp"

namespace infolog {

/// A result with a script, and which of its rules is to be shown: none for a crash that broke none.
struct Example {
  Result* result;
  std::string rule;
};

/// Replaces each example's script and calls by the shrunk ones. The script is left empty if the
/// finding does not come about by its own calls alone. Shrinking stops early after `limit` for one
/// example, or after ten times that for all.
void shrink_examples(const std::vector<Example>& examples, Executor& executor, Seconds limit);

}  // namespace infolog
