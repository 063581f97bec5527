// Shrinking runs in the supervisor, so that it also works for a script that crashes the worker.
#include "harness/supervisor/shrinking.hpp"

#include "harness/script/c_statements.hpp"
#include "harness/script/shrink.hpp"

namespace infolog {
namespace {

using Clock = std::chrono::steady_clock;

class Replayer {
 public:
  Replayer(Executor& executor, Seconds limit) : executor_(executor), limit_(limit) {}

  /// Whether the script fails its last check, or else crashes or hangs as the original did.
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
  // A replay may depend on state that an earlier one left in the driver, so confirm the scripts in
  // a fresh worker. One that does not reproduce is shrunk again, with a new worker for each replay.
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
    // The script's unique identifiers differ from the first run's, so show the replay's values.
    const auto shown = std::ranges::find(result.findings, examples[i].rule, &Finding::rule);
    if (shown != result.findings.end() && !shown->dump && !replayer.last.findings.empty()) {
      shown->expected = replayer.last.findings.front().expected;
      shown->observed = replayer.last.findings.front().observed;
      if (!replayer.last.log.empty()) result.log = replayer.last.log;
    }
  }
}

}  // namespace infolog
