#include "reports/findings.hpp"

#include <set>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "reports/matrix.hpp"

namespace infolog {
namespace {

class Grouper {
 public:
  explicit Grouper(const Matrix& matrix) : matrix_(matrix) {}

  void add(size_t target, const Result& result) {
    const Kind failure = !matrix_.has_baseline[target] ? Kind::failure
                         : result.unexpected()         ? Kind::new_failure
                                                       : Kind::known;
    if (result.standing == Standing::unexpected_pass)
      add_event(Kind::now_passing, "A failure in the baseline is gone", {target, &result, nullptr});
    // A driver that hangs in every call would otherwise seem to break every rule.
    if (crashed_or_hung(result.verdict) || (result.broken.empty() && is_failure(result.verdict)))
      return add_event(failure, title_of_loss(result), {target, &result, nullptr});
    for (const std::string& rule : result.broken) {
      const auto finding = std::ranges::find(result.findings, rule, &Finding::rule);
      const RuleInfo* info = matrix_.rule(rule);
      const bool warns =
          !is_failure(result.verdict) || (info != nullptr && info->strength == Strength::should);
      add_rule(warns ? Kind::warning : failure, rule,
               {target, &result, finding == result.findings.end() ? nullptr : &*finding});
    }
    for (const Finding& finding : result.findings) {
      if (!result.breaks(finding.rule))
        add_rule(Kind::question, finding.rule, {target, &result, &finding});
    }
  }

  std::vector<Group> groups;

 private:
  using Kind = Group::Kind;

  void add_rule(Kind kind, const std::string& rule, const Occurrence& occurrence) {
    const auto [entry, is_new] = index_.try_emplace({kind, rule}, groups.size());
    if (is_new) {
      const RuleInfo* info = matrix_.rule(rule);
      const bool is_question = kind == Kind::question;
      groups.push_back({kind,
                        rule,
                        info,
                        info == nullptr ? rule
                        : is_question   ? info->summary
                                        : fault_of(*info),
                        {}});
    }
    groups[entry->second].occurrences.push_back(occurrence);
  }

  void add_event(Kind kind, const std::string& title, const Occurrence& occurrence) {
    const auto [entry, is_new] = index_.try_emplace({kind, title}, groups.size());
    if (is_new) groups.push_back({kind, "", nullptr, title, {}});
    groups[entry->second].occurrences.push_back(occurrence);
  }

  const Matrix& matrix_;
  std::map<std::pair<Kind, std::string>, size_t> index_;
};

std::string constant_text(const Expr& expr) {
  constexpr int64_t kMostRepeats = 100;
  if (expr.op == Op::repetition && expr.arguments.size() == 2) {
    return text_from(expr.op, expr.arguments[0].text,
                     std::clamp<int64_t>(expr.arguments[1].number, 0, kMostRepeats)) +
           (expr.arguments[1].number > kMostRepeats
                ? format("[... {} times in all]", expr.arguments[1].number)
                : "");
  }
  std::string text = expr.op == Op::text ? expr.text : "";
  for (const Expr& part : expr.arguments) text += constant_text(part);
  return text;
}

}  // namespace

std::string_view Group::label() const {
  constexpr std::string_view kLabels[] = {"new",   "now passes", "fails",
                                          "known", "warning",    "question"};
  return kLabels[static_cast<size_t>(kind)];
}

const Occurrence& Group::example() const {
  const auto is_shrunk = [&](const Occurrence& it) {
    return !it.result->script.empty() && (rule.empty() || it.result->script.back().name == rule);
  };
  const auto shrunk = std::ranges::find_if(occurrences, is_shrunk);
  return shrunk == occurrences.end() ? occurrences.front() : *shrunk;
}

std::vector<size_t> Group::targets() const {
  std::set<size_t> targets;
  for (const Occurrence& occurrence : occurrences) targets.insert(occurrence.target);
  return {targets.begin(), targets.end()};
}

std::vector<std::string> Group::cases() const {
  std::vector<std::string> ids;
  for (const Occurrence& occurrence : occurrences) {
    if (ids.empty() || ids.back() != occurrence.result->id) ids.push_back(occurrence.result->id);
  }
  return ids;
}

std::vector<Group> group_findings(const Matrix& matrix) {
  Grouper grouper(matrix);
  for (size_t row = 0; row < matrix.run.cases.size(); ++row) {
    for (size_t target = 0; target < matrix.run.targets.size(); ++target) {
      if (const Result* result = matrix.at(row, target)) grouper.add(target, *result);
    }
  }
  std::ranges::stable_sort(grouper.groups, {},
                           [](const Group& it) { return std::pair(it.kind, !it.rule.empty()); });
  return std::move(grouper.groups);
}

std::string fault_of(const RuleInfo& rule) {
  return rule.fault.empty() ? "Does not hold: " + rule.summary : rule.fault;
}

std::string title_of_loss(const Result& result) {
  if (result.verdict == Verdict::crash) return "The driver crashes: " + result.reason;
  return result.verdict == Verdict::timeout ? "The driver " + result.reason : result.reason;
}

std::string_view getter_of(const Result& result, const Finding& finding) {
  constexpr std::pair<std::string_view, std::string_view> kGetters[] = {
      {"shader", "glGetShaderInfoLog"},
      {"program", "glGetProgramInfoLog"},
      {"pipeline", "glGetProgramPipelineInfoLog"},
      {"arb", "glGetInfoLogARB"}};
  for (const auto& [subject, function] : kGetters) {
    if ((finding.getter.empty() ? result.id : finding.getter).starts_with(subject)) return function;
  }
  return "";
}

std::vector<std::vector<std::string>> shaders_of(const Result& result) {
  std::vector<std::vector<std::string>> shaders;
  for (const Record& record : result.script) {
    for (const Expr& argument : record.arguments) {
      if (argument.op != Op::strings || !contains(record.name, "Shader")) continue;
      std::vector<std::string> strings;
      for (const Expr& string : argument.arguments) strings.push_back(constant_text(string));
      if (shaders.empty() || shaders.back() != strings) shaders.push_back(std::move(strings));
    }
  }
  return shaders;
}

std::string describe(const Finding& finding) {
  if (finding.expected.empty()) {
    return format("{}: {} {}", finding.rule, finding.what, finding.observed);
  }
  return format("{}: {}: expected {}, observed {}", finding.rule, finding.what, finding.expected,
                finding.observed);
}

std::string evidence_text(const Target& target, const Result& result) {
  std::string text = format("{} on {}{}\n", status_of(result), target.id,
                            result.reason.empty() ? "" : ": " + result.reason);
  for (const Finding& finding : result.findings) text += describe(finding) + '\n';
  if (!result.calls.empty()) text += "\nCalls:\n" + result.calls;
  return text + "\nRerun: " + rerun_command(target, result.id) + '\n';
}

}  // namespace infolog
