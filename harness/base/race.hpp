// Runs threads so that they really overlap, which a busy machine does not see to by itself.
#pragma once

#include <functional>
#include <vector>

namespace infolog {

struct Racer {
  std::function<void()> start;
  std::function<bool()> lap;  ///< False ends the race.
  std::function<void()> finish;
  int laps;  ///< How many it is to do while another thread is running too.
};

/// How many cores this process may use.
size_t usable_cores();

/// Gives each racer a thread and a core. Ends when all have done their laps, or after a fifth of a
/// second. Throws what a racer threw.
void run_race(const std::vector<Racer>& racers);

}  // namespace infolog
