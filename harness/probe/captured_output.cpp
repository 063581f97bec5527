#include "harness/probe/captured_output.hpp"

#include <algorithm>
#include <cstring>

namespace infolog {

Outputs::Outputs(Int size)
    : size_(std::move(size)),
      number_(0, sizeof(int32_t)),
      text_(1, std::max<int64_t>(size_.value, 0)) {}

Pointer Outputs::number() const {
  is_number_given_ = true;
  return {number_.data(), {Op::integer_buffer, number_id_}};
}

Pointer Outputs::number_holding(int32_t value) const {
  std::memcpy(number_.data(), &value, sizeof(value));
  Pointer pointer = number();
  pointer.origin.arguments = {{Op::number, value}};
  return pointer;
}

Pointer Outputs::text() const {
  is_text_given_ = true;
  return {text_.data(), {Op::text_buffer, text_id_, "", {size_.expr()}}};
}

std::vector<Expr> Outputs::refill() {
  number_.refill();
  text_.refill();
  std::vector<Expr> given;
  if (is_number_given_) given.push_back(number().origin);
  if (is_text_given_) given.push_back(text().origin);
  return given;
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

Captured::Captured(const Outputs& outputs)
    : number_id_(outputs.is_number_given_ ? outputs.number_id_ : 0),
      text_id_(outputs.is_text_given_ ? outputs.text_id_ : 0) {
  std::memcpy(&number_, outputs.number_.data(), sizeof(number_));
  beside_number_ =
      static_cast<int64_t>(outputs.number_.changed_before() + outputs.number_.changed_after());
  if (text_id_ == 0) return;
  const std::string_view inside = outputs.text_.inside();
  const std::string_view string = outputs.text_.text();
  text = {std::string(string), {Op::text_in, text_id_}};
  terminated_ = string.size() < inside.size();
  const auto claimed = static_cast<size_t>(number_);
  embedded_nul_ = claimed > string.size() && claimed < inside.size() && inside[claimed] == '\0';
  const size_t tail = terminated_ ? count_changed(inside.substr(string.size() + 1)) : 0;
  has_written_tail_ = tail > 0;
  changed_ = static_cast<int64_t>(count_changed(string) + (terminated_ ? 1 : 0) + tail);
  before_ = static_cast<int64_t>(outputs.text_.changed_before());
  after_ = static_cast<int64_t>(outputs.text_.changed_after());
}

}  // namespace infolog
