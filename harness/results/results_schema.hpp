// The stored names of the fields of the results model. docs/results.md documents each.
#pragma once

#include "harness/results/results.hpp"
#include "harness/script/script_schema.hpp"

namespace infolog::json {

template <>
struct Schema<Verdict> {
  static constexpr auto kNames = kVerdictNames;
};

template <>
struct Schema<Strength> {
  static constexpr auto kNames = kStrengthNames;
};

template <>
struct Schema<Standing> {
  static constexpr auto kNames = kStandingNames;
};

template <>
struct Schema<Dump> {
  static void visit(auto& dump, auto field) {
    field("buffer_size", dump.buffer_size, kRequired);
    field("offset", dump.offset, kRequired);
    field("expected", dump.expected);
    field("observed", dump.observed);
  }
};

template <>
struct Schema<Finding> {
  static void visit(auto& finding, auto field) {
    field("rule", finding.rule, kRequired);
    field("what", finding.what);
    field("expected", finding.expected);
    field("observed", finding.observed);
    field("dump", finding.dump);
    field("getter", finding.getter);
    field("cause", finding.cause);
  }
};

template <>
struct Schema<GeneralFault> {
  static void visit(auto& fault, auto field) {
    field("rule", fault.rule, kRequired);
    field("shown_by", fault.shown_by);
  }
};

template <>
struct Schema<Message> {
  static void visit(auto& message, auto field) {
    field("warning", message.is_warning);
    field("text", message.text);
    field("line", message.line);
    field("more_lines", message.more_lines);
    field("column", message.column);
    field("claimed", message.claimed);
  }
};

template <>
struct Schema<Result> {
  static void visit(auto& result, auto field) {
    field("case", result.id, kRequired);
    field("verdict", result.verdict, kRequired);
    field("broken", result.broken, kRequired);
    field("baseline", result.standing);
    field("flaky", result.flaky());  // Computed from `rerun`, so the stored value is ignored.
    field("microseconds", result.microseconds);
    field("reason", result.reason);
    field("findings", result.findings);
    field("general_faults", result.general_faults);
    field("accepted", result.accepted);
    field("log", result.log);
    field("calls", result.calls);
    field("script", result.script);
    field("messages", result.messages);
    field("stages", result.stages);
    field("rerun", result.rerun);
  }
};

template <>
struct Schema<Searched> {
  static void visit(auto& searched, auto field) {
    field("generator", searched.generator);
    field("seed", searched.seed);
    field("trials", searched.trials);
    field("steps", searched.steps);
    field("left_out", searched.left_out);
  }
};

template <>
struct Schema<Target> {
  static void visit(auto& target, auto field) {
    field("id", target.id, kRequired);
    field("device", target.device);
    field("profile", target.profile, kRequired);
    field("vendor", target.vendor, kRequired);
    field("renderer", target.renderer, kRequired);
    field("version", target.version, kRequired);
    field("language", target.language);
    field("platform", target.platform);
    field("software", target.software);
    field("shim", target.shim);
    field("environment", target.environment);
    field("options", target.options);
    field("variables", target.variables);
    field("machine", target.machine);
    field("date", target.date);
    field("suite", target.suite);
    field("has_baseline", target.has_baseline);
    field("abandoned", target.abandoned);
    field("teardown", target.teardown);
    field("output", target.output);
    field("exercised", target.exercised);
    field("results", target.results, kRequired);
    field("samples", target.samples);
    field("searched", target.searched);
  }
};

template <>
struct Schema<Unavailable> {
  static void visit(auto& device, auto field) {
    field("name", device.name);
    field("reason", device.reason);
  }
};

template <>
struct Schema<Obstacle> {
  static void visit(auto& obstacle, auto field) {
    field("machine", obstacle.machine);
    field("reason", obstacle.reason);
  }
};

template <>
struct Schema<RuleInfo> {
  static void visit(auto& rule, auto field) {
    field("id", rule.id, kRequired);
    field("strength", rule.strength, kRequired);
    field("summary", rule.summary);
    field("scope", rule.scope);
    field("clauses", rule.clauses);
    field("fault", rule.fault);
    field("advice", rule.advice);
  }
};

template <>
struct Schema<FamilyInfo> {
  static void visit(auto& family, auto field) {
    field("name", family.name, kRequired);
    field("title", family.title);
    field("chapter", family.chapter);
  }
};

template <>
struct Schema<CaseInfo> {
  static void visit(auto& info, auto field) {
    field("id", info.id, kRequired);
    field("about", info.about);
    field("rules", info.rules);
  }
};

template <>
struct Schema<ShaderText> {
  static void visit(auto& shader, auto field) {
    field("stage", shader.stage);
    field("source", shader.source);
  }
};

template <>
struct Schema<Sample> {
  static void visit(auto& sample, auto field) {
    field("name", sample.name, kRequired);
    field("portable", sample.portable);
    field("line", sample.line);
    field("identifier", sample.identifier);
    field("shaders", sample.shaders);
  }
};

}  // namespace infolog::json
