// Valid reads. Each is held to every rule of reading, whichever case makes it.
#pragma once

#include "cases/rules.hpp"
#include "fixtures/recipes.hpp"

namespace infolog {

/// Drains the errors. Any call may run out of memory, and then there is nothing to judge.
Errors errors_of_valid_call(Probe& probe);

/// The log, read with room to spare and checked against INFO_LOG_LENGTH.
Text whole_log(Probe& probe, const Object& object);

/// Reads `log`, already known, into a buffer of `size` bytes.
Reply read(Probe& probe, const Object& object, const Text& log, const Int& size,
           Length length = Length::wanted);

/// Reads the log whole, cut, into no room at all and without a length. Returns it.
Text audit(Probe& probe, const Object& object);

struct Logged {
  Object object;
  Text log;
};

/// An object whose log is not empty. Inconclusive if no recipe gets text out of this driver.
Logged with_log(Probe& probe, const Getter& getter);
/// An object whose build failed, whether or not that left any text.
Logged failed_object(Probe& probe, const Getter& getter);
/// A new object.
Logged without_log(Probe& probe, const Getter& getter);

void expect_same_log(Probe& probe, const Rule& rule, const Logged& logged, std::string_view when);

/// Whether there is more to a log than white space.
bool says_anything(const Text& log);

}  // namespace infolog
