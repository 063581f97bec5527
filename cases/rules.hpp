#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <vector>

#include "cases/rule_table.hpp"

namespace infolog {

using Rules = std::vector<std::reference_wrapper<const Rule>>;

constexpr std::span<const Rule> all_rules() { return rule_table::kRules; }

constexpr const Rule* find_rule(std::string_view id) {
  for (const Rule& rule : all_rules()) {
    if (rule.id == id) return &rule;
  }
  return nullptr;
}

/// `"any-log.read.complete"_rule`. An id that is not in the table does not compile.
consteval const Rule& operator""_rule(const char* id, size_t size) {
  for (const Rule& rule : rule_table::kRules) {
    if (rule.id == std::string_view(id, size)) return rule;
  }
  throw std::logic_error("no such rule in cases/rule_table.hpp");
}

}  // namespace infolog
