// One finding in full. All of its evidence comes from one result, on the target that it names.
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "reports/clauses.hpp"
#include "reports/terminal/terminal.hpp"

namespace infolog {
namespace {

constexpr size_t kMostLines = 12;
constexpr size_t kMostShaders = 3;

std::string numbered(const std::vector<std::string>& strings) {
  std::string text;
  for (size_t string = 0; string < strings.size(); ++string) {
    int number = 0;
    for (const std::string_view line : split_lines(strings[string])) {
      text += strings.size() > 1 ? format("{}:{:<2} | {}\n", string, ++number, line)
                                 : format("{:>2} | {}\n", ++number, line);
    }
  }
  return text;
}

std::string steps_of(const Result& result, const Screen& screen) {
  const std::vector<std::vector<std::string>> shaders = shaders_of(result);
  std::string out;
  for (size_t i = shaders.size() - std::min(shaders.size(), kMostShaders); i < shaders.size(); ++i)
    out += screen.block("  shader    ", numbered(shaders[i]), kMostLines);
  if (out.empty() || screen.is_verbose)
    out += screen.block("  calls     ", result.calls, kMostLines);
  return out + screen.block("  log       ", result.log, kMostLines / 2);
}

std::string rule_lines(const RuleInfo& rule, const Target& target, const Screen& screen) {
  std::string out = screen.field(
      "  rule      ", format("{} ({}): {}", rule.id, name_of(rule.strength), rule.summary));
  out += screen.field("  clause    ", clauses_for(rule, target.profile));
  const std::vector<Clause> clauses = clauses_of(rule, target.profile);
  if (!clauses.empty() && !clauses.back().address.empty())
    out += screen.field("  ", clauses.back().address);
  return screen.is_verbose && !rule.advice.empty() ? out + screen.field("  advice    ", rule.advice)
                                                   : out;
}

}  // namespace

std::string terminal_finding(const Matrix& matrix, const Group& group, const Screen& screen) {
  constexpr size_t kMostListed = 6;
  const size_t most = screen.is_verbose ? SIZE_MAX : kMostListed;
  const auto& [index, result, finding] = group.example();
  const Target& target = matrix.run.targets[index];
  std::string out = screen.paint(group.kind == Group::Kind::warning ? Ink::yellow : Ink::red,
                                 screen.field(format("{}: ", upper(group.label())), group.title));
  out += screen.field("  on        ", some_of(matrix.devices.names(group.targets()), most));
  out += screen.field("  cases     ", some_of(group.cases(), most));
  if (group.kind == Group::Kind::now_passing) {
    out += screen.field("  to do     ",
                        "If that is right, delete its entry, or run `infolog baseline`.");
    return out + screen.command("  rerun     ", rerun_command(target, result->id)) + '\n';
  }
  if (group.info != nullptr) out += rule_lines(*group.info, target, screen);
  if (group.occurrences.size() > 1)
    out += screen.field("  example   ", format("{} on {}", result->id, target.id));
  out += steps_of(*result, screen);
  if (finding != nullptr) {
    out += screen.field("  checked   ", finding->what);
    out += screen.field("  expected  ", abridge(finding->expected, 240));
    out += screen.field("  observed  ", abridge(finding->observed, 240));
  }
  return out + screen.command("  rerun     ", rerun_command(target, result->id)) +
         screen.command("  repro     ", repro_command(target, result->id)) + '\n';
}

}  // namespace infolog
