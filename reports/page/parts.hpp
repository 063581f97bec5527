// What both HTML pages are made of. They are complete without scripts, which only fold and filter.
#pragma once

#include "harness/results/outcome.hpp"
#include "reports/devices.hpp"
#include "reports/page/html.hpp"

namespace infolog::page {

/// What the filters know of an element: a character for each target. scripts/filters.js reads them.
class Marks {
 public:
  static constexpr char kNothing = '.';
  static constexpr char kPass = 'p';
  static constexpr char kPassWithWarnings = 'v';

  explicit Marks(size_t targets) : marks_(targets, kNothing) {}

  char& operator[](size_t target) { return marks_[target]; }
  /// Upper case if it differs from what a baseline says.
  static char of(Verdict verdict, bool is_new);
  /// A digit, which is the same for equal answers to an open question.
  char of_answer(const std::string& answer);
  [[nodiscard]] Html attribute() const { return Html(R"(data-marks="{}")", marks_); }

 private:
  std::string marks_;
  std::vector<std::string> answers_;
};

struct Section {
  std::string_view id;
  std::string_view link;  ///< Its name in the toolbar.
  std::string_view heading;
  Html content;  ///< Without any, the section is left out.
};

struct Checkbox {
  std::string_view name;
  std::string_view label;
};

struct Page {
  std::string_view subject;
  std::string headline;
  ExitStatus status;
  std::vector<std::string> remarks;  ///< Folded, unless the run was not done.
  std::vector<Checkbox> checkboxes;
  std::vector<Section> sections;
};

/// The whole page, with its style and scripts inside it.
std::string document(const Page& page);

Html chips(const Devices& devices, const std::vector<size_t>& targets);
/// The device's name, with its machine below it.
Html device_heading(const DeviceColumn& column);
/// The head of a table's row for a device, with the checkbox that picks it.
Html device_picker(const Run& run, const DeviceColumn& column);
Section drivers_section(const Run& run, const Devices& devices);

}  // namespace infolog::page
