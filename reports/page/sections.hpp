// The sections of matrix.html.
#pragma once

#include "reports/matrix.hpp"
#include "reports/page/parts.hpp"

namespace infolog::page {

/// The evidence of each distinct result, written once and linked to from wherever it belongs.
class Evidence {
 public:
  explicit Evidence(const Matrix& matrix);

  /// The element's id, or nothing if the result has no evidence.
  [[nodiscard]] std::string id_of(const Result* result) const;
  /// The element, or a link to it if it was written before.
  Html element(const Occurrence& occurrence);

 private:
  /// Targets share one only if their results, and what the baseline says of them, are alike.
  struct Exhibit {
    const Result* result;
    std::vector<size_t> targets;
    bool written = false;
  };

  const Matrix& matrix_;
  std::vector<Exhibit> exhibits_;
  std::unordered_map<const Result*, size_t> index_;
};

Html advice_html(const RuleInfo& rule);
Html clauses_html(const RuleInfo& rule);

/// What a baseline does not excuse.
Section changes_section(const Matrix& matrix, Evidence& evidence);
Section scorecard_section(const Matrix& matrix);
/// The other faults.
Section faults_section(const Matrix& matrix, Evidence& evidence);
Section rules_section(const Matrix& matrix);
Section grid_section(const Matrix& matrix, const Evidence& evidence);
Section questions_section(const Matrix& matrix, Evidence& evidence);
Section logs_section(const Matrix& matrix);

}  // namespace infolog::page
