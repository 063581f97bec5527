// What a script's expressions stand for while it is replayed.
#pragma once

#include <forward_list>
#include <map>

#include "harness/gl/session.hpp"
#include "harness/probe/guarded_buffer.hpp"

namespace infolog {

class ScriptValues {
 public:
  /// Keeps what one call is given to read.
  struct Inputs {
    std::forward_list<std::string> texts;
    std::forward_list<std::vector<int32_t>> integers;
    std::forward_list<std::vector<const char*>> strings;
  };

  explicit ScriptValues(gl::Session& session) : session_(session) {}

  [[nodiscard]] Value value(const Expr& expr) const;
  /// A number, or the address of a buffer or of something in `inputs`.
  int64_t argument(const Expr& expr, Inputs& inputs);
  /// Puts a buffer back as it was before its first call.
  void reset(const Expr& expr);

  std::map<int64_t, int64_t> results;
  std::map<int64_t, std::array<int64_t, 2>> errors;
  std::map<int64_t, GuardedBuffer> buffers;

 private:
  GuardedBuffer& buffer(const Expr& expr);
  [[nodiscard]] Value reference(const Expr& expr) const;

  gl::Session& session_;
};

}  // namespace infolog
