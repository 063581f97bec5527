// Shrinking is the supervisor's work, so that a crash shrinks like any other finding.
#include "harness/supervisor/shrinking.hpp"

#include "harness/script/c_statements.hpp"
#include "harness/script/shrink.hpp"

namespace infolog {
namespace {

using Clock = std::chrono::steady_clock;

class Replayer {
 public:
  Replayer(Executor& executor, Seconds limit) : executor_(executor), limit_(limit) {}

  /// Whether the script breaks its check, or ends as the original did.
  bool fails_alike(const Script& script, const Result& original) {
    const Task task{.job = {.id = original.id, .script = script}};
    Result& again = last;
    executor_.run({&task}, [&](const Task&, Result result) { again = std::move(result); });
    if (script.back().kind == Record::Kind::check) return again.verdict == Verdict::fail;
    return again.verdict == original.verdict && again.reason == original.reason;
  }

  Script shrunk(const Script& script, const Result& original, bool in_fresh_workers) {
    const Clock::time_point start = Clock::now();
    return shrink(script, [&](const Script& candidate) {
      if (Clock::now() - start > limit_ || Clock::now() - first_start_ > 10 * limit_) return false;
      if (in_fresh_workers) executor_.restart();
      return fails_alike(candidate, original);
    });
  }

  Result last;  ///< Of the latest replay.

 private:
  Executor& executor_;
  Seconds limit_;
  Clock::time_point first_start_ = Clock::now();
};

}  // namespace

void shrink_examples(const std::vector<Example>& examples, Executor& executor, Seconds limit) {
  Replayer replayer(executor, limit);
  std::vector<Script> originals;
  for (const auto& [result, rule] : examples) {
    originals.push_back(up_to_breach(std::move(result->script), rule));
    result->script = replayer.shrunk(originals.back(), *result, false);
  }
  // One replay may have left something in the driver that the next relied on. That is rare, and
  // only then is each worth a worker of its own.
  executor.restart();
  for (size_t i = 0; i < examples.size(); ++i) {
    Result& result = *examples[i].result;
    if (result.script.empty()) continue;
    if (result.verdict != Verdict::timeout && !replayer.fails_alike(result.script, result)) {
      result.script = replayer.shrunk(originals[i], result, true);
      executor.restart();
      if (!replayer.fails_alike(result.script, result)) {
        result.script.clear();
        continue;
      }
    }
    result.calls = c_listing(result.script);
    // The words in the script are not those of the first run.
    const auto shown = std::ranges::find(result.findings, examples[i].rule, &Finding::rule);
    if (shown != result.findings.end() && !shown->dump && !replayer.last.findings.empty()) {
      shown->expected = replayer.last.findings.front().expected;
      shown->observed = replayer.last.findings.front().observed;
      if (!replayer.last.log.empty()) result.log = replayer.last.log;
    }
  }
}

}  // namespace infolog
