#include "cases/checks/first_look.hpp"

namespace infolog {

Captured take_look(Probe& probe, const Object& object, FirstLook look) {
  constexpr int kRoomy = 3000;
  const Getter& getter = *object.getter;
  if (look == FirstLook::log || look == FirstLook::cut_log) {
    const Outputs outputs(look == FirstLook::log ? kRoomy : 5);
    return get_log(probe, object, outputs, outputs.size());
  }
  if (look == FirstLook::status) return query(probe, object, status_name(getter.kind));
  if (look == FirstLook::float_length && getter.is_arb()) return query_float_length(probe, object);
  if (look == FirstLook::completion && (getter.id & kCore) != 0 &&
      probe.has(need::parallel_compile))
    return query(probe, object, GL_COMPLETION_STATUS_KHR);
  return query(probe, object, GL_INFO_LOG_LENGTH);
}

bool expect_first_look_waits(Probe& probe, const Object& object, FirstLook look,
                             const std::function<void()>& settle) {
  const Rule& rule = "order.query-waits"_rule;
  const Captured early = take_look(probe, object, look);
  probe.clear_errors();
  settle();
  if (look == FirstLook::completion) return true;  // It is the one query that does not wait.
  const Captured late = take_look(probe, object, look);
  probe.clear_errors();
  if (early.text.bytes != late.text.bytes || early.number().value != late.number().value)
    require_steady_logs(probe, *object.getter, rule);
  const bool is_same =
      probe.expect(rule, "the number from the first query", is(early.number(), late.number()));
  return probe.expect(rule, "the text from the first query", reads(early.text, late.text)) &&
         is_same;
}

}  // namespace infolog
