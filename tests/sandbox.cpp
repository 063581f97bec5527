#include "tests/sandbox.hpp"

#include <sys/wait.h>

#include <fstream>

#include "harness/base/escape.hpp"

namespace infolog {

Exit Sandbox::shell(const std::string& command) const {
  const std::string script = format(
      "cd {} && mkdir -p .tmp && export TMPDIR=$PWD/.tmp PATH={}:$PATH && ({}\n) >.out 2>.err "
      "</dev/null",
      shell_word(folder_.path().string()), shell_word(PROGRAM_FOLDER), command);
  const int status = std::system(("exec bash -c " + shell_word(script)).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

infolog::Run Sandbox::run(const std::string& options, const std::string& variables) {
  std::filesystem::remove(path("out/results.json"));
  last = shell(format("{} infolog run --out out {}", variables, options));
  if (!std::filesystem::exists(path("out/results.json"))) {
    throw std::runtime_error("no results: " + last.err);
  }
  return load_results(path("out/results.json"));
}

infolog::Run Sandbox::run_faulty(const std::string& behaviours, const std::string& options) {
  return run(kFaulty + ' ' + options, "INFOLOG_FAULT=" + behaviours);
}

void Sandbox::write(const std::string& name, std::string_view content) const {
  std::filesystem::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
}

std::string Sandbox::read(const std::string& name) const {
  return read_bytes(path(name), kResultsFileLimit);
}

bool Sandbox::has(const std::string& back_end, std::string_view profile) const {
  return shell(format("infolog devices --driver {} --profile {}", back_end, profile)).status == 0;
}

const Result& result_of(const Target& target, std::string_view case_id) {
  const auto found = std::ranges::find(target.results, case_id, &Result::id);
  if (found == target.results.end()) {
    throw std::runtime_error(format("{} has no result for {}", target.id, case_id));
  }
  return *found;
}

std::set<std::string> broken_rules(const Target& target) {
  std::set<std::string> rules;
  for (const Result& result : target.results) {
    rules.insert(result.broken.begin(), result.broken.end());
  }
  return rules;
}

std::vector<std::string> at_least(const Target& target, Verdict verdict) {
  std::vector<std::string> ids;
  for (const Result& result : target.results) {
    if (result.verdict >= verdict) ids.push_back(result.id);
  }
  return ids;
}

}  // namespace infolog
