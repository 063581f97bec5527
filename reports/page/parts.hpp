// The pieces of the two HTML pages. Every string from a run goes through `markup`.
#pragma once

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "reports/samples.hpp"

namespace infolog::page {

template <class... Args>
void put(std::string& out, fmt::format_string<Args...> pattern, Args&&... args) {
  out += format(pattern, std::forward<Args>(args)...);
}

/// A whole page around `body`, with the style and the script inside it.
std::string document(std::string_view title, std::string_view body);
/// The filter bar, which only shows when scripts run.
std::string filters(std::string_view failures_label);
std::string chips(const Run& run, const std::vector<size_t>& targets);
/// The attribute by which the filters know an element.
std::string flags(bool failing, bool disagree);
std::string remarks(const std::vector<std::string>& lines);
std::string drivers_section(const Run& run);

/// The evidence of each distinct result, written once and linked to from wherever it belongs.
class Evidence {
 public:
  explicit Evidence(const Matrix& matrix);

  /// The element's id, or nothing if the result has no evidence.
  [[nodiscard]] std::string id_of(const Result* result) const;
  /// The element, or a link to it if it was written before.
  std::string element(const Result* result);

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

std::string findings_section(const Matrix& matrix, Evidence& evidence);
std::string questions_section(const Matrix& matrix, Evidence& evidence);
std::string logs_section(const Run& run);

}  // namespace infolog::page
