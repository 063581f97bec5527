#include "harness/base/race.hpp"

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <memory>
#include <utility>

namespace infolog {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kLongestRace{200};
constexpr std::chrono::microseconds kLongestAlone{500};

std::vector<int> core_numbers() {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  sched_getaffinity(0, sizeof(allowed), &allowed);
  std::vector<int> cores;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return cores;
}

void stay_on(int core) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(core, &one);
  sched_setaffinity(0, sizeof(one), &one);
}

struct Race {
  std::atomic<size_t> unfinished;
  std::atomic<bool> is_over = false;
  std::atomic<uint32_t> all_laps = 0;

  void run(const Racer& racer) {
    Clock::time_point now = Clock::now();
    Clock::time_point last_overlap = now;
    const Clock::time_point end = now + kLongestRace;
    uint32_t expected = all_laps;
    for (int overlaps = 0; unfinished > 0 && !is_over && now < end && racer.lap();) {
      const uint32_t found = all_laps++;
      all_laps.notify_all();
      now = Clock::now();
      // Another thread has counted a lap if the sum is not what this one left.
      if (std::exchange(expected, found + 1) != found) {
        last_overlap = now;
        if (++overlaps == racer.laps) --unfinished;
      } else if (now - last_overlap > kLongestAlone && !is_over) {
        // The other thread is not running. Give up the core until it is.
        all_laps.wait(expected);
        expected = all_laps;
        last_overlap = Clock::now();
      }
    }
  }

  void stop() {
    is_over = true;
    ++all_laps;
    all_laps.notify_all();
  }
};

}  // namespace

size_t usable_cores() { return std::max<size_t>(core_numbers().size(), 1); }

void run_race(const std::vector<Racer>& racers) {
  const std::vector<int> cores = core_numbers();
  Race race{racers.size()};
  std::vector<std::future<void>> threads;
  for (const Racer& racer : racers) {
    const size_t place = static_cast<size_t>(getpid()) * racers.size() + threads.size();
    threads.push_back(std::async(std::launch::async, [&, place] {
      const auto finish = [&](const Racer* it) {
        race.stop();
        it->finish();
      };
      const std::unique_ptr<const Racer, decltype(finish)> guard(&racer, finish);
      racer.start();
      if (!cores.empty()) stay_on(cores[place % cores.size()]);
      race.run(racer);
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace infolog
