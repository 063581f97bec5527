#include "cases/checks/staleness.hpp"

#include <algorithm>

#include "harness/base/text.hpp"

namespace infolog {
namespace {

/// Pieces that identify a log: its lines, and its last words. The last words are what remains if a
/// driver writes a shorter log over it without a terminator.
std::vector<std::string> pieces_of(const Text& log) {
  constexpr size_t kShortest = 4;
  constexpr size_t kMost = 20;
  std::vector<std::string> pieces;
  for (const std::string_view line : split_lines(log.bytes)) {
    if (trim(line).size() >= kShortest && pieces.size() < kMost) pieces.emplace_back(trim(line));
  }
  constexpr size_t kEnding = 10;
  if (!pieces.empty() && pieces.back().size() > kEnding) {
    const size_t space = pieces.back().rfind(' ', pieces.back().size() - kEnding);
    if (space != std::string::npos) pieces.push_back(pieces.back().substr(space + 1));
  }
  return pieces;
}

/// Drops the words that may differ between two objects with one history: names, addresses and
/// timings, which all have a digit, and the suite's own unique identifiers.
std::string stable_words_of(std::string_view text) {
  std::string kept;
  for (const std::string_view line : split_lines(text)) {
    for (const std::string_view word : split(trim(line), ' ')) {
      const bool is_unique = contains(word, kUniqueWordPrefix) || contains(word, kUniqueNamePrefix);
      if (std::ranges::none_of(word, is_digit) && !is_unique) kept += word;
    }
  }
  return kept;
}

/// This part has no object names or line numbers, so another run would print it too.
std::string_view longest_part_without_digits(std::string_view piece) {
  std::string_view longest;
  while (!piece.empty()) {
    const size_t end = std::min(piece.find_first_of("0123456789"), piece.size());
    if (end > longest.size()) longest = piece.substr(0, end);
    piece.remove_prefix(std::min(end + 1, piece.size()));
  }
  return trim(longest);
}

}  // namespace

const Rule& overwrite_rule(Kind kind) {
  if (kind == Kind::pipeline) return "pipeline-log.validate.not-stale"_rule;
  return kind == Kind::shader ? "shader-log.compile.overwrites"_rule
                              : "program-log.link.overwrites"_rule;
}

void expect_replaced(Probe& probe, const Rule& rule, const Text& before, const Text& now,
                     const std::function<Text()>& control) {
  const std::vector<std::string> pieces = pieces_of(before);
  if (pieces.empty()) inconclusive("the first attempt left no text that could go stale");
  std::optional<std::string> usual;
  for (const std::string& piece : pieces) {
    if (!contains(now.bytes, piece)) {
      probe.expect(rule, "the log after the later attempt", omits(now, piece));
      continue;
    }
    // A unique word belongs to the earlier source alone, so it needs no control.
    std::string stale = piece;
    if (const size_t word = piece.find(kUniqueWordPrefix); word != std::string::npos) {
      stale = piece.substr(word, kUniqueSize);
    } else {
      if (!usual) usual = control().bytes;
      probe.set_evidence_log(now);
      const auto is_usual = [&](std::string_view text) {
        return contains(*usual, text) || contains(stable_words_of(*usual), stable_words_of(text));
      };
      if (is_usual(piece)) continue;
      if (!is_usual(longest_part_without_digits(piece))) stale = longest_part_without_digits(piece);
    }
    probe.expect(rule, "the log after the later attempt", omits(now, stale));
  }
}

Text control_log(Probe& probe, const Getter& getter, Outcome outcome) {
  Object control = built(probe, getter, outcome);
  rebuild(probe, control, outcome);
  return checked_log(probe, control);
}

void expect_not_grown(Probe& probe, const Rule& rule, const Text& before, const Text& now) {
  const std::vector<std::string> pieces = pieces_of(before);
  if (pieces.empty()) inconclusive("the first attempt left no text that could pile up");
  for (const std::string& piece : pieces) {
    probe.expect(rule, "copies of one line in the log",
                 at_most(occurrences(now, piece), occurrences(before, piece)));
  }
}

}  // namespace infolog
