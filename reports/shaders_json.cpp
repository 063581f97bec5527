// shaders.json, which docs/results.md describes.
#include "harness/results/results_file.hpp"
#include "harness/results/results_schema.hpp"
#include "reports/samples.hpp"

namespace infolog {
namespace {

struct PlacedMessage {
  const Message* message;
  Place place;
};

struct ShaderOutcome {
  std::string target;
  const Result* result;
  std::vector<PlacedMessage> messages;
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

}  // namespace

namespace json {

template <>
struct Schema<PlacedMessage> {
  static void visit(const PlacedMessage& placed, auto field) {
    field("severity", std::string(severity_of(*placed.message)));
    field("line", placed.place.line);
    field("more_lines", placed.message->more_lines);
    field("column", placed.message->column);
    field("file", placed.place.file);
    field("text", placed.message->text);
    field("claimed", placed.message->claimed);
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
    field("diagnostics", outcome.messages, kRequired);
  }
};

template <>
struct Schema<ShaderEntry> {
  static void visit(const ShaderEntry& entry, auto field) {
    field("file", entry.sample->file);
    field("stage", is_program(*entry.sample) ? "program" : entry.sample->shaders.front().stage);
    field("objection", entry.sample->objection);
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
    field("notices", file.run->notices);
    field("unavailable", file.run->unavailable);
    field("targets", file.targets);
    field("shaders", file.shaders);
  }
};

}  // namespace json

std::string shaders_json(const Run& run) {
  ShadersFile file{&run, run.targets, {}};
  for (Target& target : file.targets) target.samples.clear();
  for (const Sample& sample : run.samples) file.shaders.push_back({&sample, {}});
  std::unordered_map<std::string_view, ShaderEntry*> entries;
  for (ShaderEntry& entry : file.shaders) entries[entry.sample->name] = &entry;
  for (const Target& target : run.targets) {
    for (const Result& result : target.samples) {
      ShaderEntry& entry = *entries.at(result.id);
      ShaderOutcome& outcome = entry.outcomes.emplace_back(ShaderOutcome{target.id, &result, {}});
      for (const Message& message : result.messages)
        outcome.messages.push_back({&message, place_of(*entry.sample, message)});
    }
  }
  return json::to_text(file, "\n");
}

}  // namespace infolog
