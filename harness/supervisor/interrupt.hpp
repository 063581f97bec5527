#pragma once

namespace infolog {

/// Thrown out of any wait once the user has asked the run to stop.
struct Interrupted {};

/// From now on SIGINT, SIGTERM and SIGHUP end the run in good order.
void catch_interrupts();
void throw_if_interrupted();

}  // namespace infolog
