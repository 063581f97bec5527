#include "reports/log_scores.hpp"

#include "harness/base/text.hpp"
#include "harness/results/diagnostics.hpp"

namespace infolog {
namespace {

bool has_word(std::string_view text, std::string_view word) {
  const auto is_letter = [&](size_t i) { return i < text.size() && is_alphanumeric(text[i], "_"); };
  for (size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; ++at) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

bool has_line(const Sample& sample) { return sample.line > 0; }

}  // namespace

const std::array<Quality, 4> kQualities = {{
    {"Says anything", "every mistake", [](const Sample&) { return true; },
     [](const Sample&, const std::string& log) { return !trim(log).empty(); }},
    {"Right line", "mistakes that are on one line", has_line,
     [](const Sample& sample, const std::string& log) {
       return std::ranges::any_of(parse_diagnostics(log),
                                  [&](const Diagnostic& it) { return it.line == sample.line; });
     }},
    {"Gives a column", "mistakes that are on one line", has_line,
     [](const Sample&, const std::string& log) {
       return std::ranges::any_of(parse_diagnostics(log),
                                  [](const Diagnostic& it) { return it.column > 0; });
     }},
    {"Names the identifier", "mistakes that are about a name",
     [](const Sample& sample) { return !sample.identifier.empty(); },
     [](const Sample& sample, const std::string& log) { return has_word(log, sample.identifier); }},
}};

std::vector<LogScores> score_logs(const std::vector<Comparison>& comparisons, size_t targets) {
  std::vector<LogScores> scores(targets);
  for (const Comparison& comparison : comparisons) {
    const Sample* sample = comparison.sample;
    for (const Reaction& reaction : comparison.reactions) {
      for (size_t i = 0; i < kQualities.size(); ++i) {
        if (reaction.result->verdict == Verdict::skip || !kQualities[i].applies(*sample)) continue;
        const bool is_met = kQualities[i].is_met(*sample, reaction.result->log);
        for (const size_t target : reaction.targets) {
          ++scores[target][i].of;
          if (!is_met) scores[target][i].misses.push_back(sample);
        }
      }
    }
  }
  return scores;
}

}  // namespace infolog
