#include "cases/attribution.hpp"

#include "cases/catalog.hpp"
#include "cases/plain_cases.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

/// "size.one" from "shader.size.one".
std::string_view row_of(std::string_view id) { return id.substr(id.find('.') + 1); }

const PlainCases* plain_cases_for(std::string_view rule) {
  const auto* found =
      std::ranges::find(kPlainCases, rule, [](const PlainCases& it) { return it.rule.id; });
  return found == std::end(kPlainCases) ? nullptr : found;
}

bool cites(const Case& any, std::string_view rule) {
  return std::ranges::any_of(any.rules, [&](const Rule& it) { return it.id == rule; });
}

bool is_plain_case(const Case& any, std::string_view rule) {
  const PlainCases* plain = plain_cases_for(rule);
  return plain != nullptr && std::ranges::count(split(plain->rows, ' '), row_of(any.id)) > 0;
}

bool is_in_family_for(const Case& any, const PlainCases& plain) {
  return plain.reach == Reach::family && plain.rows.starts_with(format("{}.", family_of(any.id))) &&
         cites(any, plain.rule.id);
}

/// A finding is of a general fault if that fault's plain case breaks `plain_rule`.
struct Candidate {
  GeneralFault fault;
  std::string_view plain_rule;
};

std::vector<Candidate> candidate_general_faults(const Case& any, const Finding& finding) {
  std::vector<Candidate> candidates;
  // A plain case keeps its own findings, so every fault fails at least one case.
  const bool is_plain = is_plain_case(any, finding.cause) || is_plain_case(any, finding.rule);
  const auto add = [&](const PlainCases& plain, const std::string& rule) {
    for (const std::string_view row : split(plain.rows, ' ')) {
      // A GLSL rule may have plain cases only for shaders, and a race names no getter.
      std::string id = format("{}.{}", finding.getter, row);
      if (find_case(id) == nullptr && (rule.starts_with("glsl.") || finding.getter.empty()))
        id = format("shader.{}", row);
      if (find_case(id) != nullptr) candidates.push_back({{rule, std::move(id)}, plain.rule.id});
    }
  };
  for (const std::string& rule : {finding.cause, finding.rule}) {
    const PlainCases* plain = is_plain ? nullptr : plain_cases_for(rule);
    if (plain != nullptr && (rule != finding.rule || !is_in_family_for(any, *plain)))
      add(*plain, rule);
  }
  for (const PlainCases& plain : kPlainCases) {
    const auto covers = [&](std::string_view glob) {
      return matches(std::string(glob), finding.rule);
    };
    if (plain.rule.id != finding.rule && !is_plain_case(any, plain.rule.id) &&
        std::ranges::any_of(split(plain.explains, ' '), covers))
      add(plain, finding.rule);
  }
  return candidates;
}

std::optional<GeneralFault> general_fault(const Case& any, const Result& result,
                                          const Finding& finding, const ResultsById& controls) {
  for (Candidate& candidate : candidate_general_faults(any, finding)) {
    const auto control = controls.find(candidate.fault.shown_by);
    const auto is_alike = [&](const Finding& it) {
      return it.rule == candidate.plain_rule || it.cause == candidate.plain_rule;
    };
    if (control == controls.end() || std::ranges::none_of(control->second.findings, is_alike))
      continue;
    // A wrong answer in the plain case does not explain a crash in this one.
    if (!crashed_or_hung(result.verdict) || control->second.verdict == result.verdict)
      return std::move(candidate.fault);
  }
  return std::nullopt;
}

/// The verdict of a case that has lost some of its findings to general faults.
void judge_again(const Case& any, Result& result) {
  const auto own = std::ranges::find_if(
      result.general_faults, [&](const GeneralFault& it) { return cites(any, it.rule); });
  const bool is_judged = result.reason.empty() && own == result.general_faults.end();
  result.broken.clear();
  result.verdict = is_judged ? Verdict::pass : Verdict::inconclusive;
  for (const Finding& finding : result.findings) {
    const Rule* rule = find_rule(finding.rule);
    if (rule->strength != Strength::open && !result.breaks(rule->id))
      result.broken.push_back(finding.rule);
    result.verdict = std::max(result.verdict, verdict_for(rule->strength));
  }
  if (result.findings.empty()) result.calls = result.log = "";
  if (result.verdict == Verdict::inconclusive) {
    const GeneralFault& fault =
        own != result.general_faults.end() ? *own : result.general_faults.front();
    result.reason = format("the fault that {} shows is in the way", fault.shown_by);
  }
}

}  // namespace

std::vector<std::string> GeneralFaults::controls_for(const Result& result) const {
  std::vector<std::string> ids;
  if (result.broken.empty()) return ids;
  const Case& any = *find_case(result.id);
  for (const Finding& finding : result.findings) {
    for (Candidate& candidate : candidate_general_faults(any, finding))
      ids.push_back(std::move(candidate.fault.shown_by));
  }
  return ids;
}

Result GeneralFaults::settle(Result result, const ResultsById& controls) const {
  const auto is_in_table = [](const Finding& it) { return find_rule(it.rule) != nullptr; };
  if (result.broken.empty() || !std::ranges::all_of(result.findings, is_in_table)) return result;
  const Case& any = *find_case(result.id);
  std::erase_if(result.findings, [&](const Finding& finding) {
    const std::optional<GeneralFault> fault = general_fault(any, result, finding, controls);
    if (fault && std::ranges::count(result.general_faults, *fault) == 0)
      result.general_faults.push_back(*fault);
    return fault.has_value();
  });
  if (!result.general_faults.empty()) judge_again(any, result);
  return result;
}

}  // namespace infolog
