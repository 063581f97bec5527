// The pieces of the two HTML pages.
#pragma once

#include "reports/page/html.hpp"
#include "reports/samples.hpp"

namespace infolog::page {

/// A whole page around `body`, with the style and the script inside it.
std::string document(std::string_view title, const Html& body);
/// The filter bar, which only shows when scripts run.
Html filters(std::string_view failures_label);
Html chips(const Run& run, const std::vector<size_t>& targets);
/// The attribute by which the filters know an element.
Html flags(bool failing, bool disagree);
Html remarks(const std::vector<std::string>& lines);
Html drivers_section(const Run& run);

/// The evidence of each distinct result, written once and linked to from wherever it belongs.
class Evidence {
 public:
  explicit Evidence(const Matrix& matrix);

  /// The element's id, or nothing if the result has no evidence.
  [[nodiscard]] std::string id_of(const Result* result) const;
  /// The element, or a link to it if it was written before.
  Html element(const Result* result);

 private:
  struct Exhibit {
    const Result* result;
    std::vector<size_t> targets;
    bool written = false;
  };

  const Run& run_;
  std::vector<Exhibit> exhibits_;
  std::unordered_map<const Result*, size_t> index_;
};

Html findings_section(const Matrix& matrix, Evidence& evidence);
Html questions_section(const Matrix& matrix, Evidence& evidence);
Html logs_section(const Run& run);

}  // namespace infolog::page
