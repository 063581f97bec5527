// JUnit's failures are exactly what turns the run red. A known failure is a skip of its own type,
// as with other runners' expected failures.
#include <pugixml.hpp>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "reports/formats.hpp"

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

}  // namespace

std::string junit_report(const Matrix& matrix) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", "infolog");
  Counts all;
  const auto add_suite = [&](const Target& target) {
    pugi::xml_node suite = root.append_child("testsuite");
    set(suite, "name", target.id);
    pugi::xml_node properties = suite.append_child("properties");
    for (const auto& [name, value] :
         {std::pair("renderer", target.renderer), {"version", target.version}}) {
      const pugi::xml_node property = properties.append_child("property");
      set(property, "name", name);
      set(property, "value", value);
    }
    Counts counts;
    for (const Result& result : target.results) add_case(suite, target, result, counts);
    counts.write_to(suite);
    suite.append_attribute("skipped") = counts.skipped;  // Jenkins's schema has it only here.
    all = {all.tests + counts.tests, all.failures + counts.failures, all.errors + counts.errors};
  };
  for (const Target& target : matrix.run.targets) add_suite(target);
  Target job{.id = "infolog"};
  for (const std::string& reason : matrix.outcome.reasons) {
    job.results.push_back({.id = format("not_done.{}", job.results.size() + 1), .reason = reason});
  }
  if (!job.results.empty()) add_suite(job);
  all.write_to(root);
  StringWriter writer;
  document.save(writer, "");
  return std::move(writer.text);
}

}  // namespace infolog
