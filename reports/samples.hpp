// Drivers' logs side by side, for the built-in mistakes and for the user's own shaders.
#pragma once

#include "reports/devices.hpp"

namespace infolog {

/// One result of compiling a sample, and the targets that gave exactly that result.
struct Reaction {
  const Sample* sample;
  const Result* result;
  std::vector<size_t> targets;

  /// "compiles", "does not link", "skipped", "crashes" and so on.
  [[nodiscard]] std::string_view outcome() const;
  [[nodiscard]] bool fails() const {
    return result->accepted == false || crashed_or_hung(result->verdict);
  }
  [[nodiscard]] bool warns() const;
};

struct Comparison {
  const Sample* sample;
  std::vector<Reaction> reactions;
  /// Two targets of one profile differ in outcome. Desktop GL and ES may well differ.
  bool disagree = false;

  [[nodiscard]] bool nobody_compiled() const;
  /// False if every target that took it did so in silence.
  [[nodiscard]] bool has_something_to_say() const;
};

std::vector<Comparison> compare_samples(const Run& run);

/// The link of some of the user's shaders, which have samples of their own.
inline bool is_program(const Sample& sample) { return sample.shaders.empty(); }
inline std::string_view severity_of(const Message& message) {
  return message.is_warning ? "warning" : "error";
}
/// The user's own file and line. The line is 0 if it is not known.
Place place_of(const Sample& sample, const Message& message);
/// `file:line: severity: text`.
std::string message_line(const Sample& sample, const Message& message);

/// "12 shaders on 3 targets: 1 fails, ..."
std::string shaders_headline(const Run& run, const std::vector<Comparison>& comparisons);
/// One sample's outcomes and messages, a line for each.
std::string comparison_text(const Devices& devices, const Comparison& comparison);
/// What the samples with something to say have to say, or all of them; then the counts.
std::string shaders_text(const Run& run, bool lists_all = false);
std::string shaders_html(const Run& run);
std::string shaders_json(const Run& run);
std::string shaders_junit(const Run& run);

}  // namespace infolog
