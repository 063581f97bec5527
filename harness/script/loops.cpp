#include "harness/script/loops.hpp"

namespace infolog {
namespace {

constexpr size_t kLongestBody = 16;
constexpr size_t kFewestRounds = 4;

void for_each_id(const Record& record, const auto& visit) {
  for_each_expr(record, [&](const Expr& expr) {
    if (expr.is_buffer() || expr.is_reference()) visit(expr.number);
  });
  if (record.kind != Record::Kind::destroy_context && record.id != 0) visit(record.id);
}

}  // namespace

LoopFinder::LoopFinder(const Script& script) : script_(script) {
  for (size_t i = 0; i < script.size(); ++i) {
    for_each_id(script[i], [&](int64_t id) {
      lifetimes_.try_emplace(id, Lifetime{i, i}).first->second.last = i;
    });
  }
}

bool LoopFinder::is_self_contained(size_t first, size_t size) const {
  bool is_contained = true;
  for (size_t i = first; i < first + size; ++i) {
    is_contained &=
        script_[i].context == script_[first].context && script_[i].thread == script_[first].thread;
    for_each_id(script_[i], [&](int64_t id) {
      const Lifetime& lifetime = lifetimes_.at(id);
      is_contained &= lifetime.first < first || lifetime.last < first + size;
    });
  }
  return is_contained;
}

bool LoopFinder::are_alike(size_t one, size_t other, size_t size) const {
  // Ids that are made inside the loop body are compared by their offset in it.
  const auto relative = [&](Record record, size_t start) {
    const auto replace = [&](int64_t& id) {
      const auto found = lifetimes_.find(id);
      if (found != lifetimes_.end() && found->second.first >= start)
        id = -1 - static_cast<int64_t>(found->second.first - start);
    };
    for_each_expr(record, [&](Expr& expr) {
      if (expr.is_buffer() || expr.is_reference()) replace(expr.number);
    });
    replace(record.id);
    return record;
  };
  for (size_t i = 0; i < size; ++i) {
    if (script_[one + i].name != script_[other + i].name) return false;
  }
  for (size_t i = 0; i < size; ++i) {
    if (relative(script_[one + i], one) != relative(script_[other + i], other)) return false;
  }
  return true;
}

Loop LoopFinder::at(size_t first) const {
  Loop best;
  for (size_t size = 1; size <= kLongestBody && first + kFewestRounds * size <= script_.size();
       ++size) {
    size_t count = 1;
    while (first + (count + 1) * size <= script_.size() &&
           are_alike(first, first + count * size, size) &&
           is_self_contained(first + count * size, size)) {
      ++count;
    }
    if (count >= kFewestRounds && count * size > best.count * best.size &&
        is_self_contained(first, size))
      best = {size, count};
  }
  return best;
}

}  // namespace infolog
