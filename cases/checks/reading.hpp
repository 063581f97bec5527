// Valid reads of a log. Each one is checked against all the rules for reading, in every case.
#pragma once

#include "cases/rules.hpp"
#include "cases/setup/recipes.hpp"

namespace infolog {

/// Adds the rules for a read into a buffer that is too small.
Rules with_truncation_rules(Rules rules = {});

/// The call wrote nothing outside the outputs that it was given.
void expect_in_bounds(Probe& probe, const Rule& rule, const Captured& captured);

/// The log, read with room to spare and checked against INFO_LOG_LENGTH.
Text checked_log(Probe& probe, const Object& object);

/// Reads `log`, already known, into a buffer of `size` bytes.
Captured checked_read(Probe& probe, const Object& object, const Text& log, const Int& size,
                      Length length = Length::wanted);

/// Reads the log whole, truncated, with bufSize 0 and with NULL for length. Returns the final log.
Text check_every_read(Probe& probe, const Object& object);

struct Logged {
  Object object;
  Text log;
};

/// An object whose log is not empty. Inconclusive if no recipe gets text out of this driver.
Logged object_with_log(Probe& probe, const Getter& getter);
/// An object whose build failed, whether or not that left any text.
Logged failed_object(Probe& probe, const Getter& getter);
/// A new object, whose log is checked to be empty.
Logged object_with_empty_log(Probe& probe, const Getter& getter);

/// Call this when a log has changed, before blaming `in_question`. It checks the more basic rules
/// first, and ends the case if a read, a status query or another object's build changes a log.
void require_steady_logs(Probe& probe, const Getter& getter, const Rule& in_question);
/// Expects the object's log to be unchanged, and returns the log that it read.
Text expect_same_log(Probe& probe, const Rule& rule, const Logged& logged, std::string_view when,
                     Text (*reader)(Probe&, const Object&) = checked_log);

/// Whether there is more to a log than white space.
bool says_anything(const Text& log);

}  // namespace infolog
