// Tells stale text in a log from text that a driver always prints, without knowing its wording.
#pragma once

#include "cases/checks/reading.hpp"

namespace infolog {

/// The rule by which `build` replaces this kind of object's log.
const Rule& overwrite_rule(Kind kind);

/// Expects that `now` has no line of `before`, except lines that the `control` log has too. The
/// control is an object without the earlier build. It is made only if a line does reappear.
void expect_replaced(Probe& probe, const Rule& rule, const Text& before, const Text& now,
                     const std::function<Text()>& control);

/// The log of a new object built twice with this outcome, since a driver may remark on a rebuild.
Text control_log(Probe& probe, const Getter& getter, Outcome outcome);

/// Expects that repeating a command made no line of `before` occur more often in `now`.
void expect_not_grown(Probe& probe, const Rule& rule, const Text& before, const Text& now);

}  // namespace infolog
