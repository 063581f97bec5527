#include "reports/tally.hpp"

#include "harness/base/format.hpp"

namespace infolog {

void Tally::add(const Result& result) {
  ++counts[static_cast<size_t>(result.verdict)];
  if (result.standing == Standing::unexpected_pass) ++now_passing;
  if (is_failure(result.verdict) && !result.unexpected()) ++known;
}

Tally& Tally::operator+=(const Tally& other) {
  for (size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  known += other.known;
  now_passing += other.now_passing;
  return *this;
}

Verdict Tally::worst() const {
  size_t verdict = counts.size() - 1;
  while (verdict > 0 && counts[verdict] == 0) --verdict;
  return static_cast<Verdict>(verdict);
}

std::string Tally::text() const {
  std::vector<std::string> parts;
  for (size_t verdict = counts.size() - 1; verdict > 0; --verdict) {
    if (counts[verdict] > 0)
      parts.push_back(format("{}{}", symbol_of(static_cast<Verdict>(verdict)), counts[verdict]));
  }
  return parts.empty() ? std::string(symbol_of(Verdict::skip)) : join(parts, " ");
}

std::string Tally::changes() const {
  return failures() > known ? format("{} new", failures() - known) : format("{} gone", now_passing);
}

std::string_view symbol_of(Verdict verdict) {
  constexpr std::string_view kSymbols[] = {"–", "✓", "i", "?", "!", "E", "✗", "T", "C"};
  return kSymbols[static_cast<size_t>(verdict)];
}

std::string status_of(const Result& result) {
  constexpr std::string_view kSuffixes[] = {"", " (known)", " (known flake)", " (unexpected)"};
  return std::string(name_of(result.verdict))
      .append(kSuffixes[static_cast<size_t>(result.standing)])
      .append(result.flaky() ? " (flaky)" : "");
}

}  // namespace infolog
