#include "harness/results/results_file.hpp"

#include <unordered_set>

#include "harness/base/files.hpp"

#include "harness/results/results_schema.hpp"

namespace infolog {
namespace {

/// Fills in what a file with only the required fields leaves out, and refuses repeated ids.
void complete(Run& run) {
  std::unordered_set<std::string> listed;
  for (const CaseInfo& info : run.cases) listed.insert(info.id);
  for (Target& target : run.targets) {
    // The device is taken from the id, because people rename a column by editing the id.
    if (!target.has_merge_suffix()) target.device = target.column();
    std::unordered_set<std::string_view> seen;
    for (const Result& result : target.results) {
      if (!seen.insert(result.id).second) {
        throw Error("target {} has two results for {}", target.id, result.id);
      }
      if (listed.insert(result.id).second) run.cases.push_back({.id = result.id});
    }
  }
}

}  // namespace

namespace json {

template <>
struct Schema<Run> {
  static void visit(auto& run, auto field) {
    field("format", int{kResultsFormat}, kRequired);
    field("generator", std::string("infolog"));
    field("incomplete", run.incomplete);
    field("not_done", run.not_done);
    field("notices", run.notices);
    field("unavailable", run.unavailable);
    field("targets", run.targets, kRequired);
    field("rules", run.rules);
    field("families", run.families);
    field("cases", run.cases);
    field("samples", run.samples);
  }
};

}  // namespace json

std::string results_json(const Run& run) { return json::to_text(run, "\n"); }

Run parse_results(std::string_view text) {
  const json::Value document = json::parse(text);
  if (!document.contains("format") || !document["format"].is_number_integer()) {
    throw Error("not an infolog results file: it has no \"format\" number");
  }
  if (const auto format = document["format"].get<int64_t>(); format != kResultsFormat) {
    throw Error("results format {} is {}; this infolog reads format {}", format,
                format > kResultsFormat ? "newer" : "unknown", kResultsFormat);
  }
  if (document.contains("shaders")) throw Error("this is a shaders file, not a results file");
  Run run;
  json::read(document, run, "the file");
  complete(run);
  return run;
}

Run load_results(const std::filesystem::path& given) {
  const std::filesystem::path file = is_directory(given) ? given / "results.json" : given;
  const std::string text = read_text(file, kResultsFileLimit);
  try {
    return parse_results(text);
  } catch (const Error& problem) {
    throw Error("{}: {}", file.string(), problem.what());
  }
}

}  // namespace infolog
