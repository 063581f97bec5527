#include "harness/probe/probe.hpp"

#include <algorithm>

#include "harness/model/escape.hpp"
#include "harness/model/text.hpp"

namespace infolog {
namespace {

constexpr size_t kStoredLogLimit = 16384;

Verdict verdict_for(Strength strength) {
  if (is_mandatory(strength)) return Verdict::fail;
  return strength == Strength::should ? Verdict::warn : Verdict::note;
}

}  // namespace

Probe::Probe(gl::Session& session, Journal& journal, std::string id, bool as_program)
    : Caller(session, journal, as_program),
      result_{.id = std::move(id)},
      words_(std::hash<std::string>{}(result_.id)) {}

bool Probe::expect(const Rule& rule, std::string_view what, const Claim& claim) {
  judged_ = true;
  if (claim.holds && !trace().as_program()) return true;
  const Rule& charged = blamed_ != nullptr && is_mandatory(rule.strength) ? *blamed_ : rule;
  // The first breach of a rule is the evidence; a sweep would repeat it a hundred times.
  if (std::ranges::count(result_.broken, charged.id) > 0) return claim.holds;
  Wording wording = claim.wording();
  if (trace().as_program()) {
    trace().statement(format("{}({}, {}, {});", claim.holds ? "held" : "expect",
                             c_literal(charged.id), c_literal(what), wording.code));
  } else {
    trace().statement(format("/* breaks {} */", charged.id));
  }
  if (!claim.holds) {
    result_.broken.emplace_back(charged.id);
    record(charged, {.what = std::string(what),
                     .expected = std::move(wording.expected),
                     .observed = std::move(wording.observed)});
  }
  return claim.holds;
}

void Probe::note(const Rule& rule, std::string_view what, std::string answer) {
  judged_ = true;
  if (trace().as_program()) {
    trace().statement(format(
        "puts({});",
        c_literal(printable(format("{}: {}, when this was written: {}", rule.id, what, answer)))));
  }
  const auto is_same = [&](const Finding& it) { return it.what == what && it.observed == answer; };
  if (std::ranges::any_of(result_.findings, is_same)) return;
  record(rule, {.what = std::string(what), .observed = std::move(answer)});
}

void Probe::record(const Rule& rule, Finding finding) {
  finding.rule = rule.id;
  if (result_.log.empty() || verdict_for(rule.strength) > worst_) result_.log = last_log_;
  worst_ = std::max(worst_, verdict_for(rule.strength));
  result_.findings.push_back(std::move(finding));
  evidence_end_ = trace().journal().text().size();
}

void Probe::blaming(const Rule& rule, const std::function<void()>& body) {
  if (has_failed()) return;
  const Rule* outer = blamed_;
  if (outer == nullptr) blamed_ = &rule;
  body();
  blamed_ = outer;
}

void Probe::illustrate(size_t count, const Outputs& outputs, const std::string* lawful_log) {
  for (size_t i = count; i < finding_count(); ++i) {
    result_.findings[i].dump = outputs.dump(lawful_log);
  }
}

void Probe::saw_log(const Text& log) { last_log_ = abridge(log.bytes, kStoredLogLimit); }

std::string Probe::unique_word() {
  words_ = words_ * 6364136223846793005U + 1442695040888963407U;  // One step of Knuth's generator.
  std::string word(kWordPrefix);
  for (uint64_t bits = words_ >> 16; word.size() < 12; bits /= 20) {
    word += "bcdfghjklmnpqrstvwxz"[bits % 20];
  }
  return word;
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
  guarded([&] {
    body();
    completed_ = true;
  });
  blamed_ = nullptr;
  last_log_.clear();
  guarded([&] { clean_up(); });
}

Result Probe::finish() {
  if (has_failed()) forget_stock();  // It may be what the driver broke.
  result_.verdict = worst_;
  if (worst_ < Verdict::warn) {
    if (stop_ && (!completed_ || stop_->verdict == Verdict::error)) {
      result_.verdict = stop_->verdict;
      result_.reason = stop_->reason;
    } else if (!judged_) {
      result_.verdict = Verdict::error;
      result_.reason = "the case checked nothing";
    }
  }
  const std::string_view calls = trace().journal().text();
  if (trace().as_program()) {
    result_.calls = calls;
  } else if (!result_.findings.empty()) {
    result_.calls = abridge_calls(calls.substr(0, evidence_end_));
  }
  return std::move(result_);
}

}  // namespace infolog
