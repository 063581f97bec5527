#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace infolog {

/// Calls `body(0)` to `body(count - 1)`, in that order, on at most `threads` threads.
void in_parallel(size_t count, size_t threads, const auto& body) {
  std::atomic<size_t> next{0};
  const auto work = [&] {
    for (size_t i = next++; i < count; i = next++) body(i);
  };
  std::vector<std::future<void>> helpers;
  for (size_t i = 1; i < std::min(count, threads); ++i) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace infolog
