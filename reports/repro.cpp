#include "reports/repro.hpp"

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "harness/gl/dynamic_call.hpp"
#include "harness/platform/platform.hpp"
#include "harness/script/c_statements.hpp"
#include "harness/script/shrink.hpp"
#include "reports/clauses.hpp"
#include "reports/findings.hpp"
#include "reports/matrix.hpp"
#include "reports/terminal/screen.hpp"

namespace infolog {
namespace {

constexpr size_t kMostLines = 120;

/// The finding that the script ends in, if there is one.
const Finding* finding_shown(const Result& result) {
  if (result.findings.empty()) return nullptr;
  const auto shown = std::ranges::find(result.findings, result.script.back().name, &Finding::rule);
  return shown == result.findings.end() ? result.findings.data() : &*shown;
}

const RuleInfo* rule_shown(const Reproduction& subject) {
  const Finding* finding = finding_shown(subject.result);
  if (finding == nullptr && (crashed_or_hung(subject.result.verdict) || subject.info.rules.empty()))
    return nullptr;
  const auto rule = std::ranges::find(
      subject.rules, finding != nullptr ? finding->rule : subject.info.rules.front(),
      &RuleInfo::id);
  return rule == subject.rules.end() ? nullptr : &*rule;
}

std::string comment(std::string_view text) {
  const std::string wrapped = Screen().field("   ", c_comment_text(abridge(text, 400)));
  std::string lines;
  for (const std::string_view line : split_lines(wrapped)) lines += format("// {}\n", trim(line));
  return lines;
}

std::string head_of(const Reproduction& subject) {
  const auto& [target, result, info, rules, access] = subject;
  std::string head = comment(info.id + ": " + info.about);
  if (const RuleInfo* rule = rule_shown(subject)) {
    head += comment(format("{}: {} ({})", name_of(rule->strength), rule->summary,
                           clauses_for(*rule, target.profile)));
  }
  std::string seen(name_of(result.verdict));
  if (crashed_or_hung(result.verdict)) seen = result.reason;
  if (result.verdict == Verdict::note && !result.findings.empty())
    seen = result.findings.front().observed;
  head += comment(format("On {}, {}: {}", renderer_name(target.renderer), target.version, seen));
  return head + comment(format("{} && ./a.out   exits with 0 if the driver is right.",
                               build_command(access)));
}

std::string definitions_of(const std::set<std::string>& functions, const OpeningCode& opening) {
  std::string code = opening.lookup + format("#define PROC(name) ((__typeof__(&name)){}(#name))\n",
                                             opening.get_proc_address);
  for (const std::string& name : functions) {
    const std::string_view declared = gl::declared_name(name);
    if (declared == name) {
      code += format("#define {0} PROC({0})\n", name);
    } else {
      // The desktop headers lack only glLoseContextCHROMIUM, which takes two enums.
      const std::string type =
          declared.empty() ? "void (*)(GLenum, GLenum)" : format("__typeof__(&{})", declared);
      code +=
          format("#define {0} \\\n  (({1}){2}(\"{0}\"))\n", name, type, opening.get_proc_address);
    }
  }
  return code;
}

/// The reproducer has no guard page, so it checks for the overrun after the call.
void check_bounds_of_last_call(Script& script) {
  const Record last = script.back();
  if (last.arguments.empty() || last.arguments.back().op != Op::text_buffer) return;
  script.push_back(
      {.kind = Record::Kind::check,
       .name = "any-log.truncation.no-overrun",
       .arguments = {{Op::changed_after, last.arguments.back().number}, {Op::number, 0}},
       .context = last.context,
       .thread = last.thread,
       .laps = last.laps,
       .what = "bytes changed after the buffer"});
}

/// Makes a long program shorter: no blank lines, and as many lines of a shader to a line as fit.
std::string packed(std::string_view program) {
  constexpr size_t kColumns = 100;
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(program)) {
    const bool joins = trim(line).starts_with('"') &&
                       lines.back().size() + trim(line).size() < kColumns &&
                       (lines.back().ends_with('"') || lines.back().ends_with('='));
    if (joins) {
      lines.back() += format(" {}", trim(line));
    } else if (!line.empty()) {
      lines.emplace_back(line);
    }
  }
  return join(lines, "\n") + '\n';
}

std::string program_of(const Reproduction& subject, Script script) {
  const Result& result = subject.result;
  if (result.verdict == Verdict::crash) check_bounds_of_last_call(script);
  const bool switches = switches_context(script);
  const OpeningCode opening =
      opening_code(subject.access, subject.target.profile, contexts_in(script), switches);
  CProgram program = c_program(std::move(script), opening.get_proc_address, opening.new_context);
  const bool exits = crashed_or_hung(result.verdict) && result.reason.starts_with("exit(");
  std::string start;
  if (program.needs_empty_cache) {
    start =
        "  char cache[] = \"/tmp/empty-shader-cache-XXXXXX\";\n"
        "  if (mkdtemp(cache)) setenv(\"XDG_CACHE_HOME\", cache, 1);\n";
  }
  if (!switches) start += "  open_context();\n";
  if (result.verdict == Verdict::timeout) start += "  alarm(10); /* Ends a hang. */\n";
  if (exits) start += "  atexit(abort); /* The driver is not to exit. */\n";
  const std::string main = format("int main(void) {{\n{}{}  {}\n}}\n", start, program.main,
                                  exits ? "_Exit(0);" : "puts(\"OK\");");
  const std::string body =
      (contains(main, "destroy_context(") ? opening.destroy_context : "") + program.helpers +
      (program.globals.empty() ? "" : program.globals + '\n') + program.threads + main;

  std::string includes =
      "#define GL_GLEXT_PROTOTYPES\n" + opening.includes + "#include <GL/gl.h>\n";
  if (contains(body, "pthread_") || contains(body, "time(")) includes += "#include <pthread.h>\n";
  includes += "#include <stdio.h>\n#include <stdlib.h>\n";
  if (contains(body, "str") || contains(body, "mem")) includes += "#include <string.h>\n";

  if (contains(body, "usleep(") || contains(body, "alarm(")) includes += "#include <unistd.h>\n";
  return format("{}{}{}\n{}\n{}", head_of(subject), includes,
                definitions_of(program.gl_functions, opening), opening.functions, body);
}

}  // namespace

std::string build_command(const Access& access) {
  return "cc repro.c " + opening_code(access, "", {}, false).libraries;
}

std::string reproducer(const Reproduction& subject) {
  const Script& script = subject.result.script;
  if (subject.result.verdict >= Verdict::warn) {
    const std::string program = program_of(subject, script);
    return split_lines(program).size() <= kMostLines ? program : packed(program);
  }
  // A passing case cannot be shrunk, so keep as many checks as fit in kMostLines.
  for (size_t checks = script.size();; checks = checks * 3 / 4) {
    std::string program = program_of(subject, with_own_checks(script, subject.info.rules, checks));
    if (checks <= 1 || split_lines(program).size() <= kMostLines) return program;
  }
}

std::string bug_report(const Reproduction& subject) {
  const auto& [target, result, info, rules, access] = subject;
  const RuleInfo* rule = rule_shown(subject);
  const Finding* finding = finding_shown(result);
  std::string title =
      rule != nullptr && result.verdict >= Verdict::warn ? fault_of(*rule) : info.about;
  if (crashed_or_hung(result.verdict)) title = title_of_loss(result);
  std::string report = format("# {}\n\n", markdown(title));
  report += format(
      "| | |\n|---|---|\n| Driver | {} ({}) |\n| Version | {} |\n| Profile | {} |\n| Found by | "
      "infolog {}, case {}: {} |\n",
      markdown(target.renderer), markdown(target.vendor), markdown(target.version),
      markdown(target.profile), markdown(target.suite), markdown(info.id), name_of(result.verdict));
  for (const auto& [name, value] : target.environment)
    report += format("| Set | {}={} |\n", markdown(name), markdown(value));
  if (rule != nullptr) {
    report += format("\n## Clause\n\n{}: {} See {}.\n", name_of(rule->strength),
                     markdown(rule->summary), clause_links(*rule, target.profile));
  }
  report +=
      format("\n## Steps\n\n{}\n\n{}", markdown(info.about),
             markdown_block("c", result.calls.empty() ? c_listing(result.script) : result.calls));
  if (finding != nullptr || crashed_or_hung(result.verdict)) {
    const std::string what = finding != nullptr ? finding->what : "the call";
    if (finding == nullptr || !finding->expected.empty()) {
      report += format(
          "## Expected\n\n{}",
          markdown_block("", format("{}: {}", what,
                                    finding != nullptr ? finding->expected : "that it returns")));
    }
    report += format("## Observed\n\n{}",
                     markdown_block("", finding != nullptr ? finding->observed : result.reason));
    if (!result.log.empty())
      report += "The log:\n\n" + markdown_block("", abridge(result.log, 2000));
  }
  return report + "## Program\n\n" + markdown_block("c", reproducer(subject));
}

}  // namespace infolog
