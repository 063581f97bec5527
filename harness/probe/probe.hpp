#pragma once

#include "harness/model/rule.hpp"
#include "harness/probe/caller.hpp"
#include "harness/probe/claims.hpp"

namespace infolog {

/// What a case works with: a Caller that also judges. The verdict follows from the strength of
/// the rules broken; a case never picks one.
class Probe : public Caller {
 public:
  Probe(gl::Session& session, Journal& journal, std::string id, bool as_program = false);

  /// Records a breach of `rule` unless the claim holds. `what` names the value in question.
  bool expect(const Rule& rule, std::string_view what, const Claim& claim);
  /// Records the driver's answer to an open question.
  void note(const Rule& rule, std::string_view what, std::string answer);

  /// Runs `body` only if nothing is broken yet, and puts what it breaks down to `rule`. After a
  /// control in the ordinary setting, that tells a fault of a special setting from a general one.
  void blaming(const Rule& rule, const std::function<void()>& body);

  /// Runs `call`, saying which rule is broken if the driver crashes or hangs in it.
  auto risking(const Rule& rule, const auto& call) {
    trace().journal().stake((blamed_ != nullptr ? *blamed_ : rule).id);
    auto result = call();
    trace().journal().stake("");
    return result;
  }

  [[nodiscard]] bool has_failed() const { return worst_ == Verdict::fail; }
  [[nodiscard]] size_t finding_count() const { return result_.findings.size(); }
  /// Adds the state of the buffer to the findings made since there were `count` of them.
  void illustrate(size_t count, const Outputs& outputs, const std::string* lawful_log);
  /// The log to show beside the next finding.
  void saw_log(const Text& log);

  /// An identifier of letters that no other source in this process has, so no cache knows it.
  std::string unique_word();
  static constexpr std::string_view kWordPrefix = "zq";

  /// Runs one getter's share of the case, and cleans up after it.
  void attempt(const std::function<void()>& body);
  Result finish();

 private:
  void record(const Rule& rule, Finding finding);

  Result result_;
  Verdict worst_ = Verdict::pass;
  const Rule* blamed_ = nullptr;
  bool judged_ = false;
  bool completed_ = false;
  std::optional<Stop> stop_;
  std::string last_log_;
  size_t evidence_end_ = 0;
  uint64_t words_;
};

}  // namespace infolog
