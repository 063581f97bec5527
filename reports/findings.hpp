// What a run found, grouped so that one fault is one entry.
#pragma once

#include "harness/results/results.hpp"

namespace infolog {

struct Occurrence {
  size_t target;
  const Result* result;
  const Finding* finding;  ///< Null if the result names a rule and no more, or not even that.
};

/// Everything found under one rule, or every crash or hang of one kind in one call.
struct Group {
  enum class Kind {
    new_failure,
    now_passing,
    failure,  ///< On a target that has no baseline.
    known,
    warning,
    question
  };
  Kind kind;
  std::string rule;  ///< Empty unless a check found a rule broken, or a question was answered.
  const RuleInfo* info;
  std::string title;                    ///< What the driver does wrong, or the question.
  std::vector<Occurrence> occurrences;  ///< In the order of the cases.

  [[nodiscard]] bool is_change() const { return kind <= Kind::now_passing; }
  [[nodiscard]] bool is_red() const { return kind <= Kind::failure; }
  /// "new", "known" and so on.
  [[nodiscard]] std::string_view label() const;
  /// The occurrence with the best evidence.
  [[nodiscard]] const Occurrence& example() const;
  [[nodiscard]] std::vector<size_t> targets() const;
  [[nodiscard]] std::vector<std::string> cases() const;
};

class Matrix;
std::vector<Group> group_findings(const Matrix& matrix);

/// What a driver that breaks the rule does wrong.
std::string fault_of(const RuleInfo& rule);
/// The same for a crash, a hang, or a failure that names no rule.
std::string title_of_loss(const Result& result);
/// The function that gave the answer: "glGetShaderInfoLog". May be empty.
std::string_view getter_of(const Result& result, const Finding& finding);
/// The sources that the result's script compiles, each as its strings.
std::vector<std::vector<std::string>> shaders_of(const Result& result);

/// A finding as plain text.
std::string describe(const Finding& finding);
/// All that is known of a result as plain text: findings, calls, and the command to rerun it.
std::string evidence_text(const Target& target, const Result& result);

}  // namespace infolog
