#pragma once

#include "harness/gl/session.hpp"

namespace infolog {

/// Runs a script, and leaves the session as it was. The verdict is `fail` at the first broken
/// check, whatever its rule's strength. The result then has the script as it was run; in a race,
/// the thread whose check failed comes last. Throws Error for a malformed script.
Result replay(Script script, gl::Session& session, Journal& journal);

}  // namespace infolog
