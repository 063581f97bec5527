// What a replay leaves behind in the main context and its share group, and the calls that remove
// it.
#pragma once

#include <map>

#include "harness/script/script.hpp"

namespace infolog {

class Leftovers {
 public:
  struct Call {
    std::string name;
    std::vector<int64_t> arguments;
  };
  /// In the order of their keys, which puts glEnd before any deletion.
  using Calls = std::map<std::string, Call>;

  /// Takes note of a call that was made.
  void note(const Record& record, const std::vector<int64_t>& arguments, int64_t result);
  void forget(ContextKind destroyed) { calls_.erase(destroyed); }
  /// The main context always has an entry.
  [[nodiscard]] const std::map<ContextKind, Calls>& calls() const { return calls_; }

 private:
  std::map<ContextKind, Calls> calls_ = {{ContextKind::main, {}}};
};

}  // namespace infolog
