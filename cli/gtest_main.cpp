// Every case as a GoogleTest test. It takes the options of `infolog run` beside GoogleTest's own,
// on the command line or in INFOLOG_OPTIONS.
#include <gtest/gtest.h>

#include <algorithm>

#include "cli/console.hpp"
#include "cli/jobs.hpp"
#include "cli/running.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/text.hpp"
#include "harness/supervisor/interrupt.hpp"
#include "harness/worker/serve.hpp"
#include "reports/matrix.hpp"

namespace infolog {
namespace {

/// Runs the cases of all selected tests together: starting a driver takes as long as 200 cases.
class SharedRun : public testing::Environment {
 public:
  /// GoogleTest may delete this before the program is done with `run`.
  SharedRun(Options options, Run& run) : options_(std::move(options)), run_(run) {}

  void select(const Case& selected, const testing::TestInfo* test) {
    tests_.emplace_back(&selected, test);
  }
  [[nodiscard]] const Run& run() const { return run_; }

  void SetUp() override {
    std::vector<const Case*> cases;
    for (const auto& [selected, test] : tests_) {
      if (test->should_run()) cases.push_back(selected);
    }
    run_ = run_cases(options_, cases, false).run;
    throw_if_interrupted();
  }

 private:
  Options options_;
  std::vector<std::pair<const Case*, const testing::TestInfo*>> tests_;
  Run& run_;
};

class CaseTest : public testing::Test {
 public:
  CaseTest(const SharedRun& shared, const Case& tested) : shared_(shared), case_(tested) {}

  void TestBody() override {
    bool exercised = false;
    std::string reason;
    for (const Target& target : shared_.run().targets) {
      const auto result = std::ranges::find(target.results, case_.id, &Result::id);
      ASSERT_NE(result, target.results.end());
      if (result->unexpected() || result->verdict == Verdict::error) {
        ADD_FAILURE() << printable_lines(evidence_text(target, *result));
      } else if (result->verdict >= Verdict::warn) {
        print(printable(format("{} on {}: {}", status_of(*result), target.id,
                               fmt::join(result->broken, ", "))) +
              '\n');
      }
      exercised |= was_exercised(result->verdict);
      reason = result->reason;
    }
    if (!exercised && !HasFailure() && !shared_.run().targets.empty())
      GTEST_SKIP() << printable(reason);
    // Fail every test of a run that was not done, since some CI systems ignore the exit status.
    for (const Obstacle& obstacle : shared_.run().not_done)
      ADD_FAILURE() << printable(obstacle.reason);
  }

 private:
  const SharedRun& shared_;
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
  const Options options = options_from(argc, argv);
  if (options.command == nullptr) return kAsExpected;
  Run run;
  auto* shared = new SharedRun(options, run);
  testing::AddGlobalTestEnvironment(shared);
  for (const Case* selected : select_cases(options.cases)) {
    const size_t dot = selected->id.rfind('.');
    shared->select(*selected,
                   testing::RegisterTest(
                       selected->id.substr(0, dot).c_str(), selected->id.substr(dot + 1).c_str(),
                       nullptr, nullptr, __FILE__, __LINE__,
                       [=]() -> testing::Test* { return new CaseTest(*shared, *selected); }));
  }
  GTEST_FLAG_SET(catch_exceptions, false);
  const int status = RUN_ALL_TESTS();
  if (testing::UnitTest::GetInstance()->test_to_run_count() == 0 && GTEST_FLAG_GET(filter) != "*") {
    throw Error("the filter selects no case");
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
