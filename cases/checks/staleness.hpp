// Telling an old log's leftovers from what a driver says every time, without knowing any wording.
#pragma once

#include "cases/checks/reading.hpp"

namespace infolog {

/// The rule by which `build` replaces this kind of object's log.
const Rule& overwrite_rule(Kind kind);

/// `now` holds no line of `before`, other than lines that `control` has too. The control is the
/// log of an object that never had the earlier history; it is made only if there is a suspect.
void expect_replaced(Probe& probe, const Rule& rule, const Text& before, const Text& now,
                     const std::function<Text()>& control);

/// The log of a new object built twice with this outcome, for a driver may remark on a rebuild.
Text control_log(Probe& probe, const Getter& getter, Outcome outcome);

/// `now`, after doing the same thing once more, repeats no line more often than `before` did.
void expect_not_grown(Probe& probe, const Rule& rule, const Text& before, const Text& now);

}  // namespace infolog
