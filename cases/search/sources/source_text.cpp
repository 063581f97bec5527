#include "cases/search/sources/source_text.hpp"

#include "harness/base/format.hpp"

namespace infolog::search {

void SourceText::add(std::string_view lines) {
  for (const char byte : lines) {
    if (byte != '\n') {
      strings_.back() += byte;
      continue;
    }
    strings_.back() += ends_[std::min(line_ends_++, ends_.size() - 1)];
    ++place_.line;
  }
}

void SourceText::renumber(int line, int string) {
  place_ = {string < 0 ? place_.string : string, line};
}

void SourceText::cut() {
  strings_.emplace_back();
  place_ = {place_.string + 1, 1};
}

void SourceText::cut_anywhere(size_t first, size_t size) {
  const std::string whole = join(strings_, "");
  first %= whole.size();
  strings_ = {whole.substr(0, first)};
  for (size_t at = first; at < whole.size(); at += size) strings_.push_back(whole.substr(at, size));
}

void SourceText::drop_last_line_end() {
  std::string& last = strings_.back();
  last.erase(last.find_last_not_of("\r\n") + 1);
}

}  // namespace infolog::search
