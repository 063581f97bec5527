#pragma once

#include "harness/gl/session.hpp"

namespace infolog {

/// Runs a script, and leaves the session as it was. The verdict is `fail` at the first check that
/// is broken, whatever its rule's strength; the result then has the script as it was run, with the
/// thread that lost a race last. Throws Error for a script that makes no sense.
Result replay(Script script, gl::Session& session, Journal& journal);

}  // namespace infolog
