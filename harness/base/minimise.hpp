#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace infolog {

/// Drops as many items as `attempt` allows. Working from the end, it tries to drop blocks of half
/// the list, then of a quarter, and so on down to single items. `attempt(candidate)` returns
/// nothing to reject a candidate, or else the list to continue with, which may be shorter still.
template <class Item>
std::vector<Item> minimise(std::vector<Item> items, const auto& attempt) {
  for (size_t block = std::max<size_t>(items.size() / 2, 1);;) {
    bool has_shrunk = false;
    for (size_t end = items.size(); end > 0;) {
      const size_t first = end - std::min(block, end);
      std::vector<Item> candidate(items.begin(), items.begin() + first);
      candidate.insert(candidate.end(), items.begin() + end, items.end());
      if (std::optional<std::vector<Item>> smaller = attempt(std::move(candidate))) {
        items = std::move(*smaller);
        has_shrunk = true;
      }
      end = std::min(first, items.size());
    }
    if (block == 1 && !has_shrunk) return items;
    block = std::max<size_t>(std::min(block, items.size()) / 2, 1);
  }
}

}  // namespace infolog
