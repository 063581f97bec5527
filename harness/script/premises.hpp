// A check is what the specifications demand, given what came before it. Drop the compile that it
// asks about and it may well go on failing, on every driver. So the shrinker keeps a check's
// premises: all that the specifications say its values depend on, and nothing that they say is
// beside the point. Those other steps are what provokes the fault, if anything does.
#pragma once

#include <optional>

#include "harness/script/script.hpp"

namespace infolog {

/// A digest of the premises of the script's last record. Two scripts with equal digests demand the
/// same of a conformant driver.
uint64_t premises_of(const Script& script);

/// The record that made the object which was built last, if that is still there to be read at the
/// end.
std::optional<size_t> last_built_object(const Script& script);

}  // namespace infolog
