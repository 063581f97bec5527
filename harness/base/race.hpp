// Runs threads so that they overlap, even on a busy machine.
#pragma once

#include <functional>
#include <vector>

namespace infolog {

struct Racer {
  std::function<void()> start;
  std::function<bool()> lap;  ///< False ends the race.
  std::function<void()> finish;
  int laps;  ///< The laps it must run while another thread is also running.
};

/// How many cores this process may use.
size_t usable_cores();

/// Gives each racer a thread and a core. Ends when all have done their laps, or after a fifth of a
/// second. Throws what a racer threw.
void run_race(const std::vector<Racer>& racers);

}  // namespace infolog
