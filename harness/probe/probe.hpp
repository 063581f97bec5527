#pragma once

#include <memory>

#include "harness/probe/caller.hpp"
#include "harness/probe/claims.hpp"
#include "harness/results/rule.hpp"

namespace infolog {

/// What a case works with: a Caller that also judges. The verdict follows from the strength of
/// the rules broken; a case never picks one.
class Probe : public Caller {
 public:
  /// `repeat` counts the earlier runs of the case in this process, whose words a cache may know.
  Probe(gl::Session& session, Journal& journal, std::string id, Recording recording,
        uint64_t repeat = 0);

  /// Records a breach of `rule` unless the claim holds. `what` names the value in question.
  bool expect(const Rule& rule, std::string_view what, const Claim& claim);
  /// Records the driver's answer to an open question.
  void note(const Rule& rule, std::string_view what, std::string answer);

  /// Runs `body`, and reports any MUST rule that it breaks as `rule`, with the original as the
  /// cause. A rule that the case has already broken is not reported again.
  void attributing_to(const Rule& rule, const std::function<void()>& body);

  /// Runs `call`, saying which rule is broken if the driver crashes or hangs in it. A crash in any
  /// other call breaks no rule.
  template <class Call>
  auto attributing_crash_to(const Rule& rule, const Call& call) {
    const auto withdraw = [](Journal* journal) { journal->set_rule_in_question("", ""); };
    const std::unique_ptr<Journal, decltype(withdraw)> in_question(&journal(), withdraw);
    const auto [reported, cause] = reported_rule_for(rule);
    in_question->set_rule_in_question(reported.id, cause);
    return call();
  }

  /// Names the subject whose entry point answers next, for the findings that follow.
  void set_getter(std::string_view subject) { journal().set_getter(subject); }

  [[nodiscard]] size_t finding_count() const { return result_.findings.size(); }
  /// Adds the state of the buffer to the findings made since there were `count` of them.
  void attach_dump(size_t count, const std::function<Dump()>& dump);
  /// The log to show beside the next finding.
  void set_evidence_log(const Text& log);

  /// Identifiers that no other source in this process has, so no cache knows them. See script.hpp.
  std::string unique_word() { return next_unique(kUniqueWordPrefix, uniques_); }
  std::string unique_name() { return next_unique(kUniqueNamePrefix, uniques_); }

  /// Runs `body` as a case of its own, which leaves this one's verdict as it is.
  Result run_subcase(const std::function<void(Probe&)>& body, Recording least);
  /// Takes over a subcase's findings and evidence. A subcase with none counts as a passed check.
  void adopt(Result other);
  /// Has `body` set up a race and record its laps, and then runs them at once. A check that held in
  /// `body` and fails in the race breaks `rule`.
  void race(const Rule& rule, const std::function<void(Probe&)>& body);

  /// See Job::left_out.
  std::vector<std::string> left_out;

  /// Runs the case for one getter, then cleans up.
  void attempt(const std::function<void()>& body);
  Result finish();

 private:
  /// A breach as a Finding names it.
  struct ReportedRule {
    const Rule& rule;
    std::string_view cause;
  };

  [[nodiscard]] ReportedRule reported_rule_for(const Rule& rule) const;
  void exercise(const Rule& rule) { session().exercised.insert(rule.id.data()); }
  void add_finding(const Rule& rule, Finding finding);

  Result result_;
  Verdict worst_ = Verdict::pass;
  std::vector<const Rule*> blamed_;  ///< Outermost first.
  std::set<std::pair<const Rule*, std::string>>
      breached_;  ///< Rules as the checks named them, by getter.
  bool judged_ = false;
  bool completed_ = false;
  std::optional<Stop> stop_;
  std::string last_log_;
  std::optional<Script> adopted_script_;
  size_t evidence_end_ = 0;
  uint64_t uniques_;
};

}  // namespace infolog
