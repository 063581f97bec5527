#include "harness/supervisor/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace infolog {
namespace {

std::atomic<bool> interrupted{false};

}  // namespace

void catch_interrupts() {
  const auto handler = [](int) { interrupted = true; };
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
  if (std::signal(SIGHUP, handler) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
}

void throw_if_interrupted() {
  if (interrupted) throw Interrupted();
}

}  // namespace infolog
