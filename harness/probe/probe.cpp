#include "harness/probe/probe.hpp"

#include <algorithm>

#include "harness/base/text.hpp"
#include "harness/probe/interpreter.hpp"
#include "harness/script/c_statements.hpp"

namespace infolog {
namespace {

constexpr size_t kStoredLogLimit = 16384;

}  // namespace

Probe::Probe(gl::Session& session, Journal& journal, std::string id, Recording recording,
             uint64_t repeat)
    : Caller(session, journal, recording),
      result_{.id = std::move(id)},
      uniques_(std::hash<std::string>{}(result_.id) + repeat) {}

bool Probe::expect(const Rule& rule, std::string_view what, const Claim& claim) {
  judged_ = true;
  exercise(rule);
  if (claim.holds && !is_replayable()) return true;
  // The first breach of a rule is the evidence; a sweep would repeat it a hundred times.
  const std::pair breach(&rule, journal().getter());
  if (breached_.contains(breach)) return claim.holds;
  const auto [reported, cause] = reported_rule_for(rule);
  auto [observed, expected] = claim.operands();
  record({.kind = Record::Kind::check,
          .name = std::string(reported.id),
          .arguments = {std::move(observed.expr), std::move(expected.expr)},
          .what = std::string(what),
          .relation = claim.relation,
          .broken = !claim.holds});
  if (!claim.holds) {
    Wording wording = put_into_words(claim.relation, observed.value, expected.value);
    breached_.insert(breach);
    if (!result_.breaks(reported.id)) result_.broken.emplace_back(reported.id);
    add_finding(reported, {.what = std::string(what),
                           .expected = std::move(wording.expected),
                           .observed = std::move(wording.observed),
                           .cause = std::string(cause)});
  }
  return claim.holds;
}

void Probe::note(const Rule& rule, std::string_view what, std::string answer) {
  judged_ = true;
  const auto is_same = [&](const Finding& it) { return it.what == what && it.observed == answer; };
  if (std::ranges::any_of(result_.findings, is_same)) return;
  add_finding(rule, {.what = std::string(what), .observed = std::move(answer)});
}

Probe::ReportedRule Probe::reported_rule_for(const Rule& rule) const {
  if (blamed_.empty() || !is_mandatory(rule.strength)) return {rule, ""};
  const Rule& cause = blamed_.size() > 1 ? *blamed_[1] : rule;
  return {*blamed_.front(), &cause == blamed_.front() ? "" : cause.id};
}

void Probe::add_finding(const Rule& rule, Finding finding) {
  finding.rule = rule.id;
  finding.getter = journal().getter();
  if (result_.log.empty() || verdict_for(rule.strength) > worst_) result_.log = last_log_;
  worst_ = std::max(worst_, verdict_for(rule.strength));
  result_.findings.push_back(std::move(finding));
  evidence_end_ = script().size();
}

void Probe::attributing_to(const Rule& rule, const std::function<void()>& body) {
  exercise(rule);
  blamed_.push_back(&rule);
  body();
  blamed_.pop_back();
}

void Probe::attach_dump(size_t count, const std::function<Dump()>& dump) {
  for (size_t i = count; i < finding_count(); ++i) {
    result_.findings[i].dump = dump();
  }
}

void Probe::set_evidence_log(const Text& log) { last_log_ = abridge(log.bytes, kStoredLogLimit); }

Result Probe::run_subcase(const std::function<void(Probe&)>& body, Recording least) {
  journal().clear();
  Probe other(session(), journal(), unique_name(), is_replayable() ? Recording::replayable : least);
  other.attempt([&] { body(other); });
  return other.finish();
}

void Probe::adopt(Result other) {
  judged_ = true;
  if (other.verdict < worst_ || (other.verdict == worst_ && adopted_script_)) other.script.clear();
  if (other.verdict > worst_) {
    result_.log = std::move(other.log);
    result_.calls = std::move(other.calls);
    worst_ = other.verdict;
  }
  if (!other.script.empty()) adopted_script_ = std::move(other.script);
  for (Finding& finding : other.findings) {
    if (result_.breaks(finding.rule)) continue;
    result_.broken.push_back(finding.rule);
    result_.findings.push_back(std::move(finding));
  }
}

void Probe::race(const Rule& rule, const std::function<void(Probe&)>& body) {
  journal().clear();
  Probe recorder(session(), journal(), unique_name(), Recording::replayable);
  Script script;
  recorder.attempt([&] {
    body(recorder);
    script = recorder.script();
  });
  const Result alone = recorder.finish();
  if (alone.verdict > Verdict::inconclusive && alone.verdict != Verdict::error)
    inconclusive("these calls break a rule even one at a time");
  if (alone.verdict != Verdict::pass) throw Stop{alone.verdict, alone.reason};

  std::erase_if(script,
                [](const Record& it) { return it.kind == Record::Kind::check && it.laps == 0; });
  journal().clear();
  for (Record& record : script) {
    if (record.kind == Record::Kind::check) record.name = rule.id;
    if (is_replayable()) journal().add_record(record);
  }
  Result raced = attributing_crash_to(rule, [&] { return replay(script, session(), journal()); });
  if (raced.verdict == Verdict::inconclusive) inconclusive(raced.reason);
  exercise(rule);
  if (raced.script.empty()) raced.script = std::move(script);
  if (raced.verdict == Verdict::fail) raced.calls = c_listing(raced.script);
  adopt(std::move(raced));
}

void Probe::attempt(const std::function<void()>& body) {
  const auto guarded = [this](const auto& step) {
    try {
      step();
    } catch (Stop& stop) {
      if (!stop_ || stop.verdict > stop_->verdict) stop_ = std::move(stop);
    } catch (const std::exception& problem) {
      stop_ = {Verdict::error, problem.what()};
    }
  };
  const Result before = result_;
  const Verdict worst_before = worst_;
  guarded([&] {
    body();
    completed_ = true;
  });
  blamed_.clear();
  last_log_.clear();
  guarded([&] { clean_up(); });
  guarded([&] {
    const std::optional<std::string> why_undefined = recover();
    if (!why_undefined) return;
    // GL's state may have been undefined for any of these checks, so discard them.
    result_ = before;
    worst_ = worst_before;
    breached_.clear();
    stop_ = {Verdict::inconclusive, *why_undefined};
  });
}

Result Probe::finish() {
  if (worst_ == Verdict::fail) forget_stock();  // It may be what the driver broke.
  // One getter may lack what the other has, but a case has not passed if one could not be judged.
  if (stop_ && stop_->verdict == Verdict::skip && completed_) stop_.reset();
  if (!stop_ && !judged_) stop_ = {Verdict::error, "the case checked nothing"};
  result_.verdict = stop_ && worst_ < Verdict::warn ? stop_->verdict : worst_;
  if (stop_) result_.reason = stop_->reason;
  if (!result_.findings.empty() && result_.calls.empty()) {
    script().resize(std::min(evidence_end_, script().size()));
    result_.calls = c_listing(script());
  }
  if (adopted_script_) script() = std::move(*adopted_script_);
  if (is_replayable()) result_.script = std::move(script());
  return std::move(result_);
}

}  // namespace infolog
