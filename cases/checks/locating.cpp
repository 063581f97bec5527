#include "cases/checks/locating.hpp"

#include <algorithm>

#include "harness/base/text.hpp"
#include "harness/results/diagnostics.hpp"

namespace infolog {
namespace {

constexpr const Rule& kLineNumber = "glsl.diagnostic.line-number"_rule;

struct Report {
  Text log;
  /// The messages with a line number. If any quotes the unique word, the others are left out.
  std::vector<Diagnostic> located;
};

Text log_of(Probe& probe, const Getter& getter, const Placement& placement,
            const std::vector<Text>& strings) {
  if (getter.kind == Kind::program) {
    return checked_log(probe, create_separable(probe, getter, placement.glsl.stage(), strings));
  }
  if (placement.recompiled) {
    const Object shader = built(probe, getter, Outcome::failure);
    set_source(probe, shader, strings);
    build(probe, shader);
    return checked_log(probe, shader);
  }
  const Compiled compiled = compile_and_read(probe, getter, placement.glsl, strings);
  return placement.mistake == mistake::warning ? compiled.log : messages_of(probe, compiled);
}

Report report_of(Text log, const std::string& word) {
  Report report{std::move(log), {}};
  report.located = parse_diagnostics(report.log.bytes);
  std::erase_if(report.located, [](const Diagnostic& it) { return !it.line; });
  const auto is_other = [&](const Diagnostic& it) { return !contains(it.text, word); };
  if (!std::ranges::all_of(report.located, is_other)) std::erase_if(report.located, is_other);
  return report;
}

Report report_on(Probe& probe, const Getter& getter, const Placement& placement,
                 const std::string& word) {
  std::vector<Text> strings(placement.lead.begin(), placement.lead.end());
  // The unique declaration keeps a shader cache from answering if the source compiles.
  strings.back().bytes += format(fmt::runtime(placement.mistake), word) +
                          declaration_of(probe.unique_word()) + placement.glsl.main();
  return report_of(log_of(probe, getter, placement, strings), word);
}

std::optional<int> value_of(const Diagnostic& diagnostic, Field field) {
  return field == Field::line ? diagnostic.line : diagnostic.string;
}

bool expect_field(Probe& probe, const Rule& rule, const Report& report, Field field, int expected) {
  const auto right = std::ranges::find_if(
      report.located, [&](const Diagnostic& it) { return value_of(it, field) == expected; });
  const Diagnostic& shown = right == report.located.end() ? report.located.front() : *right;
  const std::optional<int> value = value_of(shown, field);
  if (!value) inconclusive("the log's format shows no string number");
  probe.set_evidence_log(report.log);
  const bool is_line = field == Field::line;
  return probe.expect(
      rule, is_line ? "the line in the message" : "the string number in the message",
      is(number_at(report.log, is_line ? shown.line_offset : shown.string_offset), expected));
}

std::string without_digits(std::string text) {
  std::erase_if(text, is_digit);
  return text;
}

bool has_number(std::string text, int number) {
  std::ranges::replace_if(text, std::not_fn(is_digit), ' ');
  return contains(' ' + text + ' ', format(" {} ", number));
}

/// Compiles the same mistake on two different lines to confirm that the log's format is understood.
/// Returns the message's text, or ends the case if the format is unknown or the lines are wrong.
std::string calibrate(Probe& probe, const Getter& getter, const Placement& placement,
                      const std::string& word) {
  constexpr int kLines[] = {17, 43};
  if (status(probe, stock_shader(probe, getter, placement.glsl)).value != GL_TRUE) {
    inconclusive("the shader does not compile even without the mistake");
  }
  const std::string header = placement.glsl.header();
  std::vector<Report> reports;
  for (const int line : kLines) {
    const std::string blank(line - 1 - std::ranges::count(header, '\n'), '\n');
    reports.push_back(report_on(
        probe, getter, {placement.glsl, placement.mistake, {header + blank}, placement.recompiled},
        word));
  }
  // Whatever the format, a log that is identical for both lines cannot contain the line number.
  if (contains(reports[0].log.bytes, word)) {
    probe.expect(kLineNumber, "the log after the mistake moved to another line",
                 differs(reports[1].log, reports[0].log));
  }
  if (reports[0].located.empty() || reports[1].located.empty()) {
    inconclusive("the log's format is not known");
  }
  const auto is_elsewhere = [&](size_t i) {
    return reports[i].located.front().line != kLines[i] &&
           has_number(reports[i].log.bytes, kLines[i]);
  };
  if (is_elsewhere(0) && is_elsewhere(1)) {
    inconclusive("the log's format only looks like a known one");
  }
  for (const size_t i : {0, 1}) {
    if (!expect_field(probe, kLineNumber, reports[i], Field::line, kLines[i])) {
      inconclusive("plain lines are miscounted");
    }
  }
  return reports[0].located.front().text;
}

}  // namespace

bool expect_located(Probe& probe, const Getter& getter, const Rule& rule,
                    const Placement& placement, Field field, int expected) {
  const std::string word = probe.unique_word();
  return expect_located_in(probe, getter, rule, placement, field, expected,
                           report_on(probe, getter, placement, word).log, word);
}

bool expect_located_in(Probe& probe, const Getter& getter, const Rule& rule,
                       const Placement& placement, Field field, int expected, const Text& log,
                       const std::string& word) {
  Report report = report_of(log, word);
  if (!says_anything(report.log)) inconclusive("the compiler said nothing");
  const auto is_right = [&](const Diagnostic& it) { return value_of(it, field) == expected; };
  if (std::ranges::none_of(report.located, is_right)) {
    const std::string message = without_digits(calibrate(probe, getter, placement, word));
    std::erase_if(report.located,
                  [&](const Diagnostic& it) { return without_digits(it.text) != message; });
    if (report.located.empty()) {
      inconclusive("the compiler complains of something other than the mistake");
    }
  }
  return expect_field(probe, rule, report, field, expected);
}

}  // namespace infolog
