#include "harness/probe/script_values.hpp"

#include <bit>
#include <cstring>

#include "harness/probe/values.hpp"

namespace infolog {
namespace {

int64_t number_of(const void* pointer) { return std::bit_cast<intptr_t>(pointer); }

}  // namespace

GuardedBuffer& ScriptValues::buffer(const Expr& expr) {
  if (const auto found = buffers.find(expr.number); found != buffers.end()) return found->second;
  const int64_t given = expr.arguments.empty() ? 0 : value(expr.arguments[0]).number;
  const int64_t size = expr.op == Op::integer_buffer ? 4
                       : expr.op == Op::plain_buffer ? kPlainBufferSize
                                                     : given;
  if (size < 0 || size > (expr.op == Op::memory ? int64_t{kLogLimit} : INT32_MAX))
    throw Error("a buffer in the script has the size {}", size);
  // The probe's own buffers are in the first two slots.
  GuardedBuffer& made = buffers.try_emplace(expr.number, 2 + buffers.size(), size).first->second;
  reset(expr);
  return made;
}

void ScriptValues::reset(const Expr& expr) {
  GuardedBuffer& buffer = buffers.at(expr.number);
  buffer.refill();
  if (expr.op == Op::plain_buffer || expr.op == Op::memory)
    std::memset(buffer.data(), 0, buffer.inside().size());
  if (expr.op == Op::integer_buffer && !expr.arguments.empty()) {
    const auto primed = static_cast<int32_t>(value(expr.arguments[0]).number);
    std::memcpy(buffer.data(), &primed, sizeof(primed));
  }
}

int64_t ScriptValues::argument(const Expr& expr, Inputs& inputs) {
  if (expr.is_buffer()) return number_of(buffer(expr).data());
  if (expr.op == Op::debug_callback) return number_of(Pointer::debug_callback().address);
  if (expr.op == Op::integers) {
    std::vector<int32_t>& array = inputs.integers.emplace_front();
    for (const Expr& item : expr.arguments)
      array.push_back(static_cast<int32_t>(value(item).number));
    return number_of(array.data());
  }
  if (expr.op == Op::strings) {
    std::vector<const char*>& array = inputs.strings.emplace_front();
    for (const Expr& item : expr.arguments)
      array.push_back(inputs.texts.emplace_front(value(item).text).c_str());
    return number_of(array.data());
  }
  const bool is_text = expr.op == Op::text || expr.op == Op::text_in || expr.op >= Op::prefix;
  return is_text ? number_of(inputs.texts.emplace_front(value(expr).text).c_str())
                 : value(expr).number;
}

Value ScriptValues::reference(const Expr& expr) const {
  if (expr.op == Op::result) return {results.at(expr.number)};
  if (expr.op <= Op::next_error) return {errors.at(expr.number)[expr.op == Op::error ? 0 : 1]};
  const GuardedBuffer& buffer = buffers.at(expr.number);
  const auto count = [](size_t bytes) { return Value{static_cast<int64_t>(bytes)}; };
  switch (expr.op) {
    case Op::text_in: return {.text = std::string(buffer.text())};
    case Op::is_terminated: return {buffer.text().size() < buffer.inside().size() ? 1 : 0};
    case Op::changed_in: return count(count_changed(buffer.inside()));
    case Op::changed_before: return count(buffer.changed_before());
    case Op::changed_after: return count(buffer.changed_after());
    case Op::changed_beside_integer: return count(buffer.changed_before() + buffer.changed_after());
    default: {
      int32_t number = 0;
      std::memcpy(&number, buffer.data(), sizeof(number));
      return {number};
    }
  }
}

Value ScriptValues::value(const Expr& expr) const {
  if (expr.is_reference()) return reference(expr);
  const auto part = [&](size_t i) {
    return i < expr.arguments.size() ? value(expr.arguments[i]) : Value();
  };
  switch (expr.op) {
    case Op::has_entry_point:
      return {session_.display().address(expr.text.c_str()) != nullptr ? 1 : 0};
    case Op::room:
      if (expr.arguments.empty()) return {expr.number};
      [[fallthrough]];
    case Op::sum:
    case Op::difference:
    case Op::as_float: return {number_from(expr.op, part(0).number, part(1).number)};
    case Op::size_of:
    case Op::length_query_for:
    case Op::visible_size_of:
    case Op::occurrences:
    case Op::nth_number: return {number_from(expr.op, part(0).text, part(1))};
    case Op::either: return part(part(1).number == part(2).number ? 1 : 0);
    case Op::prefix:
    case Op::repetition: return {.text = text_from(expr.op, part(0).text, part(1).number)};
    case Op::concatenation: {
      Value all;
      for (const Expr& each : expr.arguments) all.text += value(each).text;
      return all;
    }
    default: return {expr.number, expr.text};
  }
}

}  // namespace infolog
