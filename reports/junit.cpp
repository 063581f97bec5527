// JUnit's failures are exactly what turns the run red. A known failure is a skip of its own type,
// as with other runners' expected failures.
#include <pugixml.hpp>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "reports/formats.hpp"
#include "reports/samples.hpp"

namespace infolog {
namespace {

struct Counts {
  size_t tests = 0;
  size_t failures = 0;
  size_t errors = 0;
  size_t skipped = 0;

  void write_to(pugi::xml_node node) const {
    node.append_attribute("tests") = tests;
    node.append_attribute("failures") = failures;
    node.append_attribute("errors") = errors;
  }
};

void set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = printable(value).c_str();
}

std::string message_of(const Result& result) {
  if (result.standing == Standing::unexpected_pass) {
    return format("listed in the baseline, but now {}", name_of(result.verdict));
  }
  return result.findings.empty() ? result.reason : describe(result.findings.front());
}

void add_case(pugi::xml_node suite, const Target& target, const Result& result, Counts& counts) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "classname", target.id);
  set(test, "name", result.id);
  ++counts.tests;
  if (result.verdict == Verdict::pass && !result.unexpected()) return;
  const auto open = [&](const char* element, size_t& count) {
    ++count;
    pugi::xml_node node = test.append_child(element);
    set(node, "type", status_of(result));
    set(node, "message", message_of(result));
    return node;
  };
  pugi::xml_node body;
  if (result.unexpected()) {
    body = open("failure", counts.failures);
  } else if (result.verdict == Verdict::error) {
    body = open("error", counts.errors);
  } else if (is_failure(result.verdict) || !was_exercised(result.verdict)) {
    body = open("skipped", counts.skipped);
  } else {
    body = test.append_child("system-out");
  }
  if (result.verdict == Verdict::note) {
    body.text() = printable_lines(message_of(result)).c_str();
  } else if (was_exercised(result.verdict)) {
    body.text() = printable_lines(evidence_text(target, result)).c_str();
  }
}

struct StringWriter : pugi::xml_writer {
  std::string text;
  void write(const void* data, size_t size) override {
    text.append(static_cast<const char*>(data), size);
  }
};

class Document {
 public:
  Document() : root_(document_.append_child("testsuites")) { set(root_, "name", "infolog"); }

  /// `add_cases` is given the suite's element, and counts what it adds.
  void add_suite(std::string_view name,
                 const std::function<void(pugi::xml_node, Counts&)>& add_cases) {
    pugi::xml_node suite = root_.append_child("testsuite");
    set(suite, "name", name);
    Counts counts;
    add_cases(suite, counts);
    counts.write_to(suite);
    suite.append_attribute("skipped") = counts.skipped;  // Jenkins's schema has it only here.
    all_ = {all_.tests + counts.tests, all_.failures + counts.failures,
            all_.errors + counts.errors};
  }

  void add_target(const Target& target) {
    add_suite(target.id, [&](pugi::xml_node suite, Counts& counts) {
      pugi::xml_node properties = suite.append_child("properties");
      for (const auto& [name, value] :
           {std::pair("renderer", target.renderer), {"version", target.version}}) {
        const pugi::xml_node property = properties.append_child("property");
        set(property, "name", name);
        set(property, "value", value);
      }
      for (const Result& result : target.results) add_case(suite, target, result, counts);
    });
  }

  /// Ends with an error for each reason why the run was not done.
  std::string finish(const RunOutcome& outcome) {
    Target job{.id = "infolog"};
    for (const std::string& reason : outcome.reasons)
      job.results.push_back(
          {.id = format("not_done.{}", job.results.size() + 1), .reason = reason});
    if (!job.results.empty()) add_target(job);
    all_.write_to(root_);
    StringWriter writer;
    document_.save(writer, "");
    return std::move(writer.text);
  }

 private:
  pugi::xml_document document_;
  pugi::xml_node root_;
  Counts all_;
};

void add_shader(pugi::xml_node suite, const Devices& devices, const Comparison& comparison,
                Counts& counts) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "classname", "shaders");
  set(test, "name", comparison.sample->name);
  ++counts.tests;
  if (!comparison.has_something_to_say()) return;
  std::string why_red = comparison.sample->objection;
  for (const Reaction& reaction : comparison.reactions) {
    if (reaction.result->unexpected()) why_red = "a driver fails: " + message_of(*reaction.result);
  }
  const bool is_skipped = why_red.empty() && comparison.nobody_compiled();
  pugi::xml_node body = test.append_child(!why_red.empty() ? "failure"
                                          : is_skipped     ? "skipped"
                                                           : "system-out");
  if (!why_red.empty()) set(body, "message", why_red);
  counts.failures += why_red.empty() ? 0 : 1;
  counts.skipped += is_skipped ? 1 : 0;
  body.text() = comparison_text(devices, comparison).c_str();
}

}  // namespace

std::string junit_report(const Matrix& matrix) {
  Document document;
  for (const Target& target : matrix.run.targets) document.add_target(target);
  return document.finish(matrix.outcome);
}

std::string shaders_junit(const Run& run) {
  Document document;
  const Devices devices(run);
  document.add_suite("shaders", [&](pugi::xml_node suite, Counts& counts) {
    for (const Comparison& comparison : compare_samples(run))
      add_shader(suite, devices, comparison, counts);
  });
  return document.finish(outcome_of(run));
}

}  // namespace infolog
