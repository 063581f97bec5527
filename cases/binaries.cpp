// Program binaries and SPIR-V: other ways to build, with the same duties to log and status.
#include "cases/checks/refusing.hpp"
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

constexpr const Rule& kUpdatesLog = "program-binary.load.updates-log"_rule;

Binary good_binary(Probe& probe, const Getter& getter) {
  return binary_of(probe, built(probe, getter, Outcome::success));
}

void load_sets_status(Probe& probe, const Getter& getter) {
  const Binary binary = good_binary(probe, getter);
  const Object program = built(probe, getter, Outcome::failure);
  load_binary(probe, program, binary);
  probe.expect(kUpdatesLog, "LINK_STATUS", is(status(probe, program), GL_TRUE));
  audit(probe, program);
}

template <Binary (*make)(Probe&, const Getter&)>
void load_replaces_log(Probe& probe, const Getter& getter) {
  const Binary binary = make(probe, getter);
  const auto [program, before] = with_log(probe, getter);
  load_binary(probe, program, binary);
  expect_replaced(probe, kUpdatesLog, before, audit(probe, program), [&] {
    const Object control = built(probe, getter, Outcome::success);
    load_binary(probe, control, binary);
    return whole_log(probe, control);
  });
}

Binary bad_binary(Probe& probe, const Getter& /*getter*/) { return junk_binary(probe); }

void junk_is_rejected(Probe& probe, const Getter& getter) {
  const Rule& rule = "program-binary.load.rejected"_rule;
  const Binary junk = junk_binary(probe);
  const Object program = built(probe, getter, Outcome::success);
  for (const Int& size : {junk.size, Int(1)}) {
    build(probe, program);
    probe.forget_errors();
    probe.risking(rule, [&] { load_binary(probe, program, {junk.format, junk.data, size}); });
    probe.expect(rule, "the error from a failed load", none(probe.errors()));
    probe.expect(rule, "LINK_STATUS", is(status(probe, program), GL_FALSE));
    audit(probe, program);
  }
}

void unknown_format_is_refused(Probe& probe, const Getter& getter) {
  const Object program = create(probe, getter);
  expect_refused(probe, {"program-binary.format.invalid-enum"_rule, GL_INVALID_ENUM}, [&] {
    load_binary(probe, program, {0xDEAD, probe.memory(64), 64});
  });
}

Object spirv_shader(Probe& probe, const Getter& getter) {
  Object shader = create(probe, getter);
  load_spirv(probe, shader);
  return shader;
}

void spirv_resets_shader(Probe& probe, const Getter& getter) {
  const Rule& rule = "shader-binary.spirv.resets"_rule;
  const Object compiled = built(probe, getter, Outcome::success);
  probe.risking(rule, [&] { load_spirv(probe, compiled); });
  probe.expect(rule, "COMPILE_STATUS", is(status(probe, compiled), GL_FALSE));
  const auto [failed, before] = with_log(probe, getter);
  probe.risking(rule, [&] { load_spirv(probe, failed); });
  expect_replaced(probe, rule, before, audit(probe, failed),
                  [&] { return whole_log(probe, spirv_shader(probe, getter)); });
}

void second_module_starts_over(Probe& probe, const Getter& getter) {
  const Object shader = spirv_shader(probe, getter);
  specialize(probe, shader, "main");
  load_spirv(probe, shader);
  probe.expect("shader-binary.spirv.resets"_rule, "COMPILE_STATUS",
               is(status(probe, shader), GL_FALSE));
  specialize(probe, shader, "main");
  probe.expect("spirv.specialize.status"_rule, "COMPILE_STATUS",
               is(status(probe, shader), GL_TRUE));
}

template <bool is_specialized>
void spirv_does_not_compile(Probe& probe, const Getter& getter) {
  const Object shader = spirv_shader(probe, getter);
  if (is_specialized) specialize(probe, shader, "main");
  const Logged before{shader, whole_log(probe, shader)};
  const Int specialized = status(probe, shader);
  if (!expect_refused(probe, {"spirv.compile.invalid-operation"_rule, GL_INVALID_OPERATION},
                      [&] { build(probe, shader); })) {
    return;
  }
  expect_same_log(probe, "error.state-untouched"_rule, before, "after a refused compile");
  probe.expect("error.state-untouched"_rule, "COMPILE_STATUS after a refused compile",
               is(status(probe, shader), specialized));
}

void specialization_sets_status(Probe& probe, const Getter& getter) {
  const Object shader = spirv_shader(probe, getter);
  specialize(probe, shader, "main");
  probe.expect("spirv.specialize.status"_rule, "COMPILE_STATUS",
               is(status(probe, shader), GL_TRUE));
  audit(probe, shader);
}

struct Misfit {
  Head head;
  const char* entry_point;
  GLuint constant;
};

void specialization_refuses(Probe& probe, const Getter& getter, const Misfit& row) {
  const Object shader = spirv_shader(probe, getter);
  expect_refused(probe, {"spirv.specialize.invalid-value"_rule, GL_INVALID_VALUE},
                 [&] { specialize(probe, shader, row.entry_point, row.constant); });
  probe.expect("spirv.specialize.status"_rule, "COMPILE_STATUS",
               is(status(probe, shader), GL_FALSE));
  audit(probe, shader);
}

template <bool holds_spirv>
void specializes_only_once(Probe& probe, const Getter& getter) {
  const Object shader =
      holds_spirv ? spirv_shader(probe, getter) : built(probe, getter, Outcome::failure);
  if (holds_spirv) specialize(probe, shader, "main");
  expect_refused(probe, {"spirv.specialize.invalid-operation"_rule, GL_INVALID_OPERATION},
                 [&] { specialize(probe, shader, "main"); });
}

constexpr gl::Need kRejectionRule{"OpenGL 4.1, OpenGL ES 3.0 or GL_ARB_get_program_binary",
                                  41,
                                  30,
                                  {"GL_ARB_get_program_binary"}};
constexpr gl::Need kFormatRule{"OpenGL 4.6 or OpenGL ES 3.2", 46, 32};

}  // namespace

void add_binary_cases(Catalog& catalog) {
  catalog.family("binary").add({
      {{"sets_status",
        "A good binary is loaded over a failed link.",
        {kUpdatesLog},
        kProgram,
        {need::binaries}},
       load_sets_status},
      {{"replaces_log",
        "A good binary is loaded over a log.",
        {kUpdatesLog},
        kProgram,
        {need::binaries}},
       load_replaces_log<good_binary>},
      {{"junk",
        "Junk is loaded over a good link.",
        {"program-binary.load.rejected"_rule},
        kProgram,
        {kRejectionRule}},
       junk_is_rejected},
      {{"junk_replaces_log",
        "Junk is loaded over a log.",
        {kUpdatesLog},
        kProgram,
        {kRejectionRule}},
       load_replaces_log<bad_binary>},
      {{"unknown_format",
        "A format that the driver does not list.",
        {"program-binary.format.invalid-enum"_rule},
        kProgram,
        {kFormatRule, need::errors}},
       unknown_format_is_refused},
  });

  const Needs spirv = {need::spirv};
  const Needs errors = {need::spirv, need::errors};

  const Rules once = {"spirv.specialize.invalid-operation"_rule};
  catalog.family("spirv").add({
      {{"over_glsl",
        "SPIR-V is loaded over a good compile, and over a failed one.",
        {"shader-binary.spirv.resets"_rule},
        kShader,
        spirv},
       spirv_resets_shader},
      {{"compile",
        "A SPIR-V shader is compiled.",
        {"spirv.compile.invalid-operation"_rule},
        kShader,
        errors},
       spirv_does_not_compile<true>},
      {{"compile_unspecialized",
        "A SPIR-V shader is compiled before it is specialized.",
        {"spirv.compile.invalid-operation"_rule},
        kShader,
        errors},
       spirv_does_not_compile<false>},
      {{"over_spirv",
        "SPIR-V is loaded over a specialized module.",
        {"shader-binary.spirv.resets"_rule, "spirv.specialize.status"_rule, once[0]},
        kShader,
        spirv},
       second_module_starts_over},
      {{"specialize", "A module is specialized.", {"spirv.specialize.status"_rule}, kShader, spirv},
       specialization_sets_status},
      {{"specialize_twice", "A module is specialized twice.", once, kShader, errors},
       specializes_only_once<true>},
      {{"specialize_glsl", "A GLSL shader is specialized.", once, kShader, errors},
       specializes_only_once<false>},
  });
  const Rules misfit = {"spirv.specialize.invalid-value"_rule, "spirv.specialize.status"_rule};
  catalog.family("spirv", specialization_refuses)
      .add({
          {{"unknown_entry_point", "An entry point that the module lacks.", misfit, kShader,
            errors},
           "other",
           7},
          {{"unknown_constant", "A constant that the module lacks.", misfit, kShader, errors},
           "main",
           8},
      });
}

}  // namespace infolog
