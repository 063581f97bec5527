#include "harness/results/results_file.hpp"

#include <unordered_set>

#include "harness/base/files.hpp"
#include "harness/results/diagnostics.hpp"
#include "harness/results/results_schema.hpp"

namespace infolog {
namespace {

struct ShaderOutcome {
  std::string target;
  const Result* result;
  std::vector<Diagnostic> diagnostics;
};

struct ShaderEntry {
  const Sample* sample;
  std::vector<ShaderOutcome> outcomes;
};

struct ShadersFile {
  const Run* run;
  std::vector<Target> targets;
  std::vector<ShaderEntry> shaders;
};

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

template <>
struct Schema<Diagnostic> {
  static void visit(const Diagnostic& diagnostic, auto field) {
    field("severity", std::string(diagnostic.severity()));
    field("line", diagnostic.line);
    field("column", diagnostic.column);
    field("text", diagnostic.text);
  }
};

template <>
struct Schema<ShaderOutcome> {
  static void visit(const ShaderOutcome& outcome, auto field) {
    field("target", outcome.target);
    field("verdict", outcome.result->verdict, kRequired);
    field("compiled", outcome.result->accepted);
    field("reason", outcome.result->reason);
    field("broken", outcome.result->broken, kRequired);
    field("findings", outcome.result->findings);
    field("log", outcome.result->log, kRequired);
    field("diagnostics", outcome.diagnostics, kRequired);
  }
};

template <>
struct Schema<ShaderEntry> {
  static void visit(const ShaderEntry& entry, auto field) {
    field("file", entry.sample->name);
    field("stage", entry.sample->shaders.front().stage);
    field("results", entry.outcomes, kRequired);
  }
};

template <>
struct Schema<ShadersFile> {
  static void visit(const ShadersFile& file, auto field) {
    field("format", kResultsFormat);
    field("generator", std::string("infolog"));
    field("incomplete", file.run->incomplete);
    field("not_done", file.run->not_done);
    field("unavailable", file.run->unavailable);
    field("targets", file.targets);
    field("shaders", file.shaders);
  }
};

}  // namespace json

std::string results_json(const Run& run) { return json::to_text(run, "\n"); }

std::string shaders_json(const Run& run) {
  ShadersFile file{&run, run.targets, {}};
  for (Target& target : file.targets) target.samples.clear();
  for (const Sample& sample : run.samples) file.shaders.push_back({&sample, {}});
  std::unordered_map<std::string_view, ShaderEntry*> entries;
  for (ShaderEntry& entry : file.shaders) entries[entry.sample->name] = &entry;
  for (const Target& target : run.targets) {
    for (const Result& result : target.samples) {
      entries.at(result.id)->outcomes.push_back(
          {target.id, &result, parse_diagnostics(result.log)});
    }
  }
  return json::to_text(file, "\n");
}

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
