// A check is valid only after certain calls: without its compile, it might fail on every driver.
// The shrinker keeps those calls, the premises, and tries to drop the rest.
#pragma once

#include <optional>

#include "harness/script/script.hpp"

namespace infolog {

/// A digest of the premises of the script's last record. Two scripts with equal digests demand the
/// same of a conformant driver.
uint64_t premises_of(const Script& script);

/// The record that created the last object built, if that can still be read at the end.
std::optional<size_t> last_built_object(const Script& script);

}  // namespace infolog
