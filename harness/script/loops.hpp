#pragma once

#include <map>

#include "harness/script/script.hpp"

namespace infolog {

/// Records that are repeated, each time with new objects and buffers of their own.
struct Loop {
  size_t size = 1;
  size_t count = 1;
};

/// Finds where a script repeats itself, so that hundreds of objects take a few lines.
class LoopFinder {
 public:
  explicit LoopFinder(const Script& script);

  /// The loop that starts at this record and saves most; one record, once, if there is none.
  [[nodiscard]] Loop at(size_t first) const;

 private:
  struct Lifetime {
    size_t first;
    size_t last;
  };

  [[nodiscard]] bool is_self_contained(size_t first, size_t size) const;
  [[nodiscard]] bool are_alike(size_t one, size_t other, size_t size) const;

  const Script& script_;
  std::map<int64_t, Lifetime> lifetimes_;
};

}  // namespace infolog
