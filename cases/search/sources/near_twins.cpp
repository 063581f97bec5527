#include "cases/search/sources/near_twins.hpp"

#include <algorithm>

#include "harness/base/text.hpp"

namespace infolog::search {
namespace {

enum Change : unsigned {
  kOtherCut,
  kBlankLines,
  kLineDirective,
  kSameSize,
  kOtherOrder,
  kCommentLine,
  kLetterCase,
  kFewerStrings,
  kChanges
};

/// Comments out the line of the mistake, or spoils that of the main function.
void change_outcome(std::string& text, const WrittenSource& source) {
  const size_t at = text.rfind(source.mistakes.empty() ? "void main" : source.mistakes[0].word);
  if (at == std::string::npos) return;
  const size_t start = text.rfind('\n', at) + 1;
  if (start + 2 <= text.size()) text.replace(start, 2, source.mistakes.empty() ? "@@" : "//");
}

}  // namespace

std::vector<std::string> near_twin_of(const WrittenSource& source, unsigned form) {
  std::vector<std::string> strings = source.text.strings();
  const size_t second_line = strings[0].find('\n') + 1;
  switch (form % kChanges) {
    case kOtherCut:
      strings.insert(strings.begin(), strings[0].substr(0, second_line));
      strings[1].erase(0, second_line);
      break;
    case kBlankLines: strings[0].insert(second_line, "\n\n"); break;
    case kLineDirective: strings[0].insert(second_line, "#line 900\n"); break;
    case kOtherOrder: std::ranges::reverse(strings); break;
    case kCommentLine: strings[0].insert(second_line, "// one\n"); break;
    case kFewerStrings: strings.resize(1); break;
    case kSameSize:
      for (std::string& text : strings) change_outcome(text, source);
      break;
    case kLetterCase:
      for (std::string& text : strings)
        text = replaced(replaced(text, "main", "MAIN"), "#error", "#ERROR");
      break;
    default: break;
  }
  return strings;
}

}  // namespace infolog::search
