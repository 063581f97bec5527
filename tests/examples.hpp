// Small runs and seeded random input for the unit tests.
#pragma once

#include <algorithm>
#include <random>

#include "harness/results/results.hpp"

namespace infolog {

/// Random bytes, biased towards sequences that are special in some output format.
inline std::string random_bytes(std::mt19937& random, size_t most_pieces = 12) {
  static const std::vector<std::string> kPieces = {"\\",
                                                   "x",
                                                   "\\x41",
                                                   "\"",
                                                   "'",
                                                   "<",
                                                   "&",
                                                   "]]>",
                                                   "*/",
                                                   "?",
                                                   "%s",
                                                   "\n",
                                                   "\r",
                                                   "\t",
                                                   ",",
                                                   "=",
                                                   "|",
                                                   "`",
                                                   " ",
                                                   "7",
                                                   ":",
                                                   "(",
                                                   ")",
                                                   "error",
                                                   std::string(1, '\0'),
                                                   "\x1b[2J",
                                                   "\xC3\xA9",
                                                   "\xC3",
                                                   "\xED\xA0\x80",
                                                   "\xEF\xBF\xBF",
                                                   "\xE2\x80\xAE",
                                                   "\xF0\x9F\x99\x82"};
  std::string bytes;
  for (size_t count = random() % (most_pieces + 1); count > 0; --count) {
    bytes += random() % 4 == 0 ? std::string(1, static_cast<char>(random()))
                               : kPieces[random() % kPieces.size()];
  }
  return bytes;
}

inline Target example_target(const std::string& device, std::vector<Result> results,
                             const std::string& machine = "lab") {
  return {.id = device + "/core",
          .device = device,
          .profile = "core",
          .vendor = "Maker",
          .renderer = device + " (rev 1)",
          .version = "4.6 Maker 1.2.3",
          .machine = machine,
          .date = "2027-01-01T00:00:00.000Z",
          .suite = "1.0.0",
          .results = std::move(results)};
}

inline Run example_run(std::vector<Target> targets) {
  Run run{.targets = std::move(targets)};
  for (const Target& target : run.targets) {
    for (const Result& result : target.results) {
      if (std::ranges::count(run.cases, result.id, &CaseInfo::id) == 0) {
        run.cases.push_back({.id = result.id});
      }
    }
  }
  return run;
}

/// A run with `text` in every field that a driver or a user fills.
inline Run run_full_of(const std::string& text) {
  const Result result{.id = "shader.a." + text,
                      .verdict = Verdict::fail,
                      .reason = text,
                      .broken = {text},
                      .findings = {{text, text, "e" + text, text, Dump{4, -1, text, text}}},
                      .calls = text,
                      .log = text};
  Target target = example_target(text + "d", {result}, text);
  target.vendor = target.renderer = target.version = target.output = target.teardown =
      target.options = text;
  target.environment = {{text, text}};
  target.samples = {{.id = text,
                     .verdict = Verdict::pass,
                     .log = text,
                     .accepted = false,
                     .messages = {{.text = text, .line = 1, .claimed = text}}}};
  Run run = example_run({target});
  run.notices = {text};
  run.not_done = {{text, text}};
  run.unavailable = {{text, text}};
  run.rules = {{text, Strength::must, text, text, text, text, text}};
  run.families = {{"a", text, text}};
  run.samples = {{.name = text,
                  .shaders = {{"vertex", text, {{1, {text, 1}}, {2, {text, 9}}}}},
                  .identifier = text,
                  .file = text,
                  .objection = text}};
  return run;
}

}  // namespace infolog
