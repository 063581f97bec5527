// Every case as a GoogleTest test. It takes the options of `infolog run` beside GoogleTest's own,
// on the command line or in INFOLOG_OPTIONS.
#include <gtest/gtest.h>

#include "cli/console.hpp"
#include "cli/jobs.hpp"
#include "cli/live_run.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/text.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "harness/worker/serve.hpp"
#include "reports/formats.hpp"

namespace infolog {
namespace {

/// deqp-runner takes any word in square brackets for the result of the test.
std::string for_output(std::string_view text) {
  return replaced(replaced(printable_lines(text), "[", "⟦"), "]", "⟧");
}

class CaseTest : public testing::Test {
 public:
  CaseTest(LiveRun& live, const Case& tested) : live_(live), case_(tested) {}

  void TestBody() override {
    const infolog::Run run = live_.run_case(case_);
    // Fail every test of a run that is not done, since some CI systems ignore the exit status.
    for (const Obstacle& obstacle : run.not_done) ADD_FAILURE() << for_output(obstacle.reason);
    bool exercised = false;
    std::string reason;
    for (const Target& target : run.targets) {
      const Result& result = target.results.at(0);
      if (result.unexpected() || result.verdict == Verdict::error) {
        ADD_FAILURE() << for_output(evidence_text(target, result));
      } else if (result.verdict >= Verdict::warn) {
        print(
            for_output(format("{} on {}: {}\n", status_of(result), target.id,
                              result.broken.empty() ? result.reason : join(result.broken, ", "))));
      }
      exercised |= was_exercised(result.verdict) || !result.general_faults.empty();
      reason = result.reason;
    }
    if (!exercised && !HasFailure()) GTEST_SKIP() << for_output(reason);
  }

 private:
  LiveRun& live_;
  const Case& case_;
};

Options options_from(int argc, char** argv) {
  std::vector<std::string> arguments = {"run"};
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  const char* more = std::getenv("INFOLOG_OPTIONS");
  for (const std::string_view word : split(more == nullptr ? "" : more, ' ')) {
    if (!word.empty()) arguments.emplace_back(word);
  }
  return parse_options(arguments);
}

int run_tests(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  Options options = options_from(argc, argv);
  if (options.command == nullptr) return kAsExpected;
  if (options.shuffle || options.in_process)
    throw Error(
        "--shuffle and --in-process are for `infolog run`; this program has --gtest_shuffle");
  const char* shard = std::getenv("GTEST_SHARD_INDEX");
  if (shard != nullptr) options.out = std::filesystem::path(options.out) / ("shard-" + slug(shard));
  if (options.out_is_given) check_output(options.out, matrix_files(nullptr));
  LiveRun live(options);
  for (const Case* selected : select_cases(options.cases)) {
    const size_t dot = selected->id.rfind('.');
    testing::RegisterTest(
        selected->id.substr(0, dot).c_str(), selected->id.substr(dot + 1).c_str(), nullptr, nullptr,
        __FILE__, __LINE__,
        [&live, selected]() -> testing::Test* { return new CaseTest(live, *selected); });
  }
  GTEST_FLAG_SET(catch_exceptions, false);
  const int status = RUN_ALL_TESTS();
  // One shard of a run may rightly have nothing to judge.
  const bool is_shard = shard != nullptr;
  if (!live.has_started()) {
    if (is_shard || GTEST_FLAG_GET(list_tests) || GTEST_FLAG_GET(filter) == "*") return status;
    throw Error("the filter selects no case");
  }
  Run run = live.finish();
  if (!is_shard) note_untested(options, run.cases.size() == all_cases().size(), run);
  if (options.out_is_given) {
    const Matrix matrix(run);
    publish(options.out, matrix_files(&matrix), run, "");
  }
  return std::max<int>(status, conclude(run));
}

}  // namespace
}  // namespace infolog

int main(int argc, char** argv) {
  try {
    infolog::serve_if_worker(argc, argv, infolog::run_job);
    infolog::open_standard_descriptors();
    setvbuf(stdout, nullptr, _IOLBF, 0);
    return infolog::run_tests(argc, argv);
  } catch (const infolog::Interrupted&) {
    infolog::complain("interrupted");
  } catch (const std::exception& problem) {
    infolog::complain(problem.what());
  }
  return infolog::kNotDone;
}
