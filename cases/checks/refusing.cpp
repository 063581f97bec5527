#include "cases/checks/refusing.hpp"

namespace infolog {

bool expect_capture_refused(Probe& probe, const Refusal& refusal, const Outputs& outputs,
                            const std::function<Captured()>& call) {
  probe.clear_errors();
  const Captured captured = probe.attributing_crash_to(refusal.rule, call);
  const Errors errors = probe.errors();
  const bool refused =
      probe.expect(refusal.rule, "the error raised", raised(errors, refusal.codes));
  if (errors.any()) expect_untouched(probe, "error.outputs-untouched"_rule, outputs, captured);
  return refused;
}

bool expect_refused(Probe& probe, const Refusal& refusal, const std::function<void()>& command) {
  probe.clear_errors();
  const Errors errors = probe.attributing_crash_to(refusal.rule, [&] {
    command();
    return probe.errors();
  });
  return probe.expect(refusal.rule, "the error raised", raised(errors, refusal.codes));
}

bool expect_read_refused(Probe& probe, const Refusal& refusal, const Object& object,
                         const Int& size, Length length) {
  const Outputs outputs(size.value < 0 ? kBufferSize : size);
  return expect_capture_refused(probe, refusal, outputs,
                                [&] { return get_log(probe, object, outputs, size, length); });
}

bool expect_query_refused(Probe& probe, const Refusal& refusal, const Object& object, GLenum name) {
  return expect_capture_refused(probe, refusal, Outputs(0),
                                [&] { return query(probe, object, name); });
}

void expect_untouched(Probe& probe, const Rule& rule, const Outputs& outputs,
                      const Captured& captured) {
  probe.expect(rule, "the integer output of a refused call",
               is(captured.number(), kUnwrittenInteger));
  const size_t earlier = probe.finding_count();
  probe.expect(rule, "bytes written by a refused call", is(captured.changed(), 0));
  expect_in_bounds(probe, rule, captured);
  probe.attach_dump(earlier, [&] { return outputs.dump(nullptr); });
}

bool bad_name_is_specified(const Probe& probe, const Getter& getter) {
  constexpr gl::Need kSpecified{"", 43, 31};
  return getter.kind != Kind::pipeline || (getter.id == kPipeline && probe.has(kSpecified));
}

Refusal read_refusal(const Object& nothing) {
  if (nothing.kind() == Kind::pipeline) {
    return {"pipeline-log.name.invalid-value"_rule, GL_INVALID_VALUE};
  }
  return command_refusal(nothing);
}

Refusal command_refusal(const Object& nothing) {
  if (nothing.kind() == Kind::pipeline) {
    return {"pipeline-iv.name.invalid-operation"_rule, GL_INVALID_OPERATION};
  }
  if (nothing.getter->is_arb()) {
    return {"arb-log.handle.rejected"_rule, {GL_INVALID_VALUE, GL_INVALID_OPERATION}};
  }
  return {nothing.name.value == 0 ? "object.name.zero"_rule : "object.name.unknown"_rule,
          GL_INVALID_VALUE};
}

void expect_gone(Probe& probe, const Rule& rule, const Object& object) {
  if (!object.getter->is_arb()) {
    probe.expect(rule, "whether the deleted object exists", is(exists(probe, object), GL_FALSE));
  }
  if (!probe.has(need::errors)) {
    if (object.getter->is_arb()) probe.require(need::errors);
    return;
  }
  probe.attributing_to(rule, [&] {
    expect_read_refused(probe, command_refusal(object), object);
    expect_query_refused(probe, command_refusal(object), object);
  });
}

}  // namespace infolog
