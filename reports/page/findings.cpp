// Findings and open questions, one entry for each.
#include <set>

#include "harness/base/text.hpp"
#include "reports/page/sections.hpp"

namespace infolog::page {
namespace {

using Kind = Group::Kind;

Html exhibits_of(const Group& group, Evidence& evidence) {
  Html out;
  if (group.info != nullptr) {
    out +=
        Html(R"(<p class="hint"><span class="tag">{}</span> {} Applies to: {}.<br>{}</p>)",
             name_of(group.info->strength), group.kind == Kind::question ? "" : group.info->summary,
             group.info->scope, clauses_html(*group.info));
  }
  std::set<std::string> shown;
  for (const Occurrence& occurrence : group.occurrences) {
    if (shown.insert(evidence.id_of(occurrence.result)).second) out += evidence.element(occurrence);
  }
  return out;
}

Html title_of(const Group& group) {
  return Html(R"(<span class="title"><b>{}</b>{}<small><code>{}</code>{}{}</small></span>)",
              group.title, group.info == nullptr ? Html() : advice_html(*group.info), group.rule,
              group.rule.empty() ? "" : " · ", count_of(group.cases().size(), "case"));
}

/// A target outside the group passes if it judged one of the group's cases and did not do the same.
Marks marks_of(const Matrix& matrix, const Group& group) {
  Marks marks(matrix.run.targets.size());
  const Result& example = *group.example().result;
  for (const std::string& id : group.cases()) {
    for (size_t target = 0; target < matrix.run.targets.size(); ++target) {
      const Result* result = matrix.at(matrix.row_of(id), target);
      if (result == nullptr || !was_exercised(result->verdict)) continue;
      const bool does_the_same =
          group.rule.empty() ? result->verdict == example.verdict : result->breaks(group.rule);
      if (!does_the_same) marks[target] = Marks::kPass;
    }
  }
  for (const auto& [target, result, finding] : group.occurrences)
    marks[target] =
        Marks::of(group.kind == Kind::warning ? Verdict::warn : result->verdict, group.is_change());
  return marks;
}

Html entries_of(const Matrix& matrix, Evidence& evidence, bool are_changes) {
  Html out;
  for (const Group& group : matrix.groups) {
    if (group.kind == Kind::question || group.is_change() != are_changes) continue;
    out += Html(
        R"(<details class="entry" {}><summary><span class="badge {}">{}</span>{}<span class="where">{}</span></summary>{}</details>)",
        marks_of(matrix, group).attribute(),
        are_changes                   ? "new"
        : group.kind == Kind::warning ? "warn"
                                      : "fail",
        group.label(), title_of(group), chips(matrix.devices, group.targets()),
        exhibits_of(group, evidence));
  }
  return out.empty() ? out : Html(R"(<div class="entries">{}</div>)", out);
}

/// For each answer: the targets on which each getter gave it.
using Answers = std::map<std::string, std::map<std::string_view, std::set<size_t>>>;

Html answers_html(const Matrix& matrix, const Answers& answers) {
  std::map<size_t, std::set<std::string_view>> by_target;
  for (const auto& [answer, by_getter] : answers) {
    for (const auto& [getter, targets] : by_getter) {
      for (const size_t target : targets) by_target[target].insert(answer);
    }
  }
  const bool getters_differ =
      std::ranges::any_of(by_target, [](const auto& it) { return it.second.size() > 1; });
  Html out;
  for (const auto& [answer, by_getter] : answers) {
    std::set<size_t> all;
    Html each;
    for (const auto& [getter, targets] : by_getter) {
      all.insert(targets.begin(), targets.end());
      each += Html("<small><code>{}</code> {}</small>", getter,
                   chips(matrix.devices, {targets.begin(), targets.end()}));
    }
    out += Html("<span><b>{}</b> {}</span>", answer,
                getters_differ ? each : chips(matrix.devices, {all.begin(), all.end()}));
  }
  return out;
}

struct Question {
  Html answers;
  Marks marks;
  bool has_several_answers = false;
};

Question question_of(const Matrix& matrix, const Group& group) {
  std::map<std::string, Answers> by_point;
  std::map<size_t, std::set<std::string>> by_target;
  for (const auto& [target, result, finding] : group.occurrences) {
    by_point[finding->what][finding->observed][getter_of(*result, *finding)].insert(target);
    by_target[target].insert(finding->what + finding->observed);
  }
  Question question{.marks = Marks(matrix.run.targets.size())};
  for (const auto& [target, answers] : by_target)
    question.marks[target] = question.marks.of_answer(join(answers, "\n"));
  for (const auto& [point, answers] : by_point) {
    if (by_point.size() > 1) question.answers += Html("<small>{}</small>", point);
    question.answers += answers_html(matrix, answers);
    question.has_several_answers |= answers.size() > 1;
  }
  return question;
}

}  // namespace

Section changes_section(const Matrix& matrix, Evidence& evidence) {
  return {"changes", "What changed", "What changed since the baseline",
          entries_of(matrix, evidence, true)};
}

Section faults_section(const Matrix& matrix, Evidence& evidence) {
  return {"findings", "Faults", "Faults, and what to do about them",
          entries_of(matrix, evidence, false)};
}

Section questions_section(const Matrix& matrix, Evidence& evidence) {
  Html differing;
  Html agreeing;
  for (const Group& group : matrix.groups) {
    if (group.kind != Kind::question) continue;
    const auto [answers, marks, differ] = question_of(matrix, group);
    (differ ? differing : agreeing) += Html(
        R"(<details class="entry" {}><summary><span class="badge note">{}</span>{}<span class="answers">{}</span></summary>{}</details>)",
        marks.attribute(), differ ? "varies" : "one answer", title_of(group), answers,
        exhibits_of(group, evidence));
  }
  Section section{"questions", "Open questions", "Open questions"};
  if (differing.empty() && agreeing.empty()) return section;
  section.content = Html(
      R"(<p class="hint">The specifications allow every answer here.</p><div class="entries">{}{}</div>)",
      differing, agreeing);
  return section;
}

}  // namespace infolog::page
