#include "harness/probe/captured_output.hpp"

#include <algorithm>
#include <cstring>

namespace infolog {

Outputs::Outputs(Int size)
    : size_(std::move(size)),
      number_(GuardedBuffer::Use::number, sizeof(int32_t)),
      text_(GuardedBuffer::Use::text, std::max<int64_t>(size_.value, 0)) {}

Pointer Outputs::number_holding(int32_t value) const {
  std::memcpy(number_.data(), &value, sizeof(value));
  return {number_.data(), "(*(GLint *)number = " + std::to_string(value) + ", number)"};
}

Dump Outputs::dump(const std::string* log) const {
  constexpr ptrdiff_t kReach = 12;
  constexpr auto kCanaries = static_cast<ptrdiff_t>(GuardedBuffer::kCanaries);
  const auto size = static_cast<ptrdiff_t>(text_.inside().size());
  const std::string lawful = log == nullptr || size == 0 ? "" : log->substr(0, size - 1) + '\0';
  const auto expected_at = [&](ptrdiff_t i) {
    return i >= 0 && i < std::ssize(lawful) ? lawful[i] : kFillByte;
  };
  const std::string_view all = text_.window(-kCanaries, size + kCanaries);
  ptrdiff_t focus = std::max<ptrdiff_t>(std::ssize(lawful) - 1, 0);
  for (ptrdiff_t i = -kCanaries; i + kCanaries < std::ssize(all); ++i) {
    const bool drivers_choice = !lawful.empty() && i >= std::ssize(lawful) && i < size;
    if (!drivers_choice && all[i + kCanaries] != expected_at(i)) {
      focus = i;
      break;
    }
  }
  const ptrdiff_t from = std::max(focus - kReach, focus < 0 ? -kCanaries : 0);
  Dump dump{.buffer_size = static_cast<int>(size_.value),
            .offset = static_cast<int>(from),
            .observed = std::string(text_.window(from, from + 2 * kReach))};
  for (ptrdiff_t i = 0; i < std::ssize(dump.observed); ++i) dump.expected += expected_at(from + i);
  return dump;
}

Captured::Captured(const Outputs& outputs, std::string name) : name_(std::move(name)) {
  const std::string_view inside = outputs.text_.inside();
  const size_t end = std::min(inside.find('\0'), inside.size());
  text = {std::string(inside.substr(0, end)), name_ + ".text"};
  std::memcpy(&number_, outputs.number_.data(), sizeof(number_));
  terminated_ = end < inside.size();
  const auto claimed = static_cast<size_t>(number_);
  embedded_nul_ = claimed > end && claimed < inside.size() && inside[claimed] == '\0';
  strays_ =
      static_cast<int64_t>(outputs.number_.changed_outside() + outputs.text_.changed_outside());
  // A log may hold the fill byte itself, so all that stands before a NUL counts as written.
  written_ = static_cast<int64_t>(terminated_ ? end + 1 + count_changed(inside.substr(end + 1))
                                              : count_changed(inside));
}

Int Captured::field(int64_t value, std::string_view member) const {
  return {value, (name_ + '.').append(member)};
}

}  // namespace infolog
