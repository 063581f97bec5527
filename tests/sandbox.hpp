// Runs the real program, as a user would, in a folder of the test's own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "harness/base/files.hpp"
#include "harness/base/format.hpp"
#include "harness/results/results_file.hpp"

namespace infolog {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline const std::string kFaulty = "--driver faulty=" FAULTY_DRIVER;
/// These baselines also skip a case whose outcome depends on freed memory in newer Mesa.
inline const std::string kRecorded =
    "--any-release --baseline '" SOURCE_TREE "/fixtures/baselines'";
inline const std::filesystem::path kSourceTree = SOURCE_TREE;

struct Exit {
  int status;
  std::string out;
  std::string err;
};

class Sandbox : public testing::Test {
 public:
  /// A shell command, with `infolog` on its PATH.
  [[nodiscard]] Exit shell(const std::string& command) const;
  /// Runs `infolog run` with `variables` set, and returns its results. Its output goes to `last`.
  infolog::Run run(const std::string& options, const std::string& variables = "");
  /// The same on the faulty driver, with these behaviours.
  infolog::Run run_faulty(const std::string& behaviours, const std::string& options);

  [[nodiscard]] std::filesystem::path path(const std::string& name) const {
    return folder_.path() / name;
  }
  void write(const std::string& name, std::string_view content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Whether this machine's Mesa has the back end, in the profile.
  [[nodiscard]] bool has(const std::string& back_end, std::string_view profile = "compat") const;

 protected:
  Exit last;

 private:
  ScratchFolder folder_;
};

const Result& result_of(const Target& target, std::string_view case_id);
std::set<std::string> broken_rules(const Target& target);
/// The ids of the cases with this verdict or a worse one.
std::vector<std::string> at_least(const Target& target, Verdict verdict);

}  // namespace infolog
