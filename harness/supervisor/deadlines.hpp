// How long to wait for a GL call. Normally that is the user's timeout. It is shortened once a
// function has hung three times: the driver has failed anyway, and full waits could take hours.
#pragma once

#include <algorithm>
#include <chrono>
#include <set>
#include <string>

namespace infolog {

using Seconds = std::chrono::duration<double>;

class Deadlines {
 public:
  explicit Deadlines(Seconds timeout) : timeout_(timeout) {}

  void record_hang(const std::string& function) { hung_in_.insert(function); }
  /// Records the duration of a call that returned.
  void record_return(Seconds time) { slowest_ = std::max(slowest_, time); }
  void forget_hangs() { hung_in_.clear(); }

  [[nodiscard]] size_t hangs() const { return hung_in_.size(); }
  [[nodiscard]] Seconds timeout() const { return timeout_; }

  [[nodiscard]] Seconds for_call_of(const std::string& function) const {
    const size_t hangs = hung_in_.count(function);
    if (hangs < 3) return timeout_;
    return std::min(timeout_,
                    std::max({timeout_ / (hangs < 6 ? 10 : 100), 4 * slowest_, Seconds(0.1)}));
  }

 private:
  Seconds timeout_;
  Seconds slowest_{0};
  std::multiset<std::string> hung_in_;
};

/// Counts only the time in which this process ran, so a paused container costs a driver nothing.
class Stopwatch {
 public:
  /// To be called at least every few tens of milliseconds.
  Seconds tick() {
    constexpr Seconds kLongestTick{0.05};
    const auto now = std::chrono::steady_clock::now();
    elapsed_ += std::min(Seconds(now - last_), kLongestTick);
    last_ = now;
    return elapsed_;
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
  Seconds elapsed_{0};
};

}  // namespace infolog
