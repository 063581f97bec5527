// matrix.html answers in this order: what changed, which driver is better, and what to work around.
#include "reports/formats.hpp"
#include "reports/page/sections.hpp"
#include "reports/remarks.hpp"

namespace infolog {

std::string html_report(const Matrix& matrix) {
  page::Evidence evidence(matrix);
  page::Page page{.subject = "info-log conformance",
                  .headline = matrix.headline(),
                  .status = matrix.outcome.status,
                  .remarks = remarks_on(matrix.run, Detail::full),
                  .checkboxes = {{"failures", "Failures"}, {"warnings", "Warnings"}}};
  if (matrix.has_any_baseline()) page.checkboxes.insert(page.checkboxes.begin(), {"new", "New"});
  page.sections = {
      changes_section(matrix, evidence), page::scorecard_section(matrix),
      faults_section(matrix, evidence),  page::rules_section(matrix),
      grid_section(matrix, evidence),    questions_section(matrix, evidence),
      page::logs_section(matrix),        page::drivers_section(matrix.run, matrix.devices)};
  return document(page);
}

}  // namespace infolog
