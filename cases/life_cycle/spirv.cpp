// Loading and specializing SPIR-V.
#include "cases/checks/refusing.hpp"
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

Object spirv_shader(Probe& probe, const Getter& getter) {
  Object shader = create(probe, getter);
  load_spirv(probe, shader);
  return shader;
}

void spirv_resets_shader(Probe& probe, const Getter& getter) {
  const Rule& rule = "shader-binary.spirv.resets"_rule;
  const Object compiled = built(probe, getter, Outcome::success);
  probe.attributing_crash_to(rule, [&] { load_spirv(probe, compiled); });
  probe.expect(rule, "COMPILE_STATUS", is(status(probe, compiled), GL_FALSE));
  const auto [failed, before] = object_with_log(probe, getter);
  probe.attributing_crash_to(rule, [&] { load_spirv(probe, failed); });
  expect_replaced(probe, rule, before, check_every_read(probe, failed),
                  [&] { return checked_log(probe, spirv_shader(probe, getter)); });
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
  const Logged before{shader, checked_log(probe, shader)};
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
  check_every_read(probe, shader);
}

struct BadSpecialization {
  Description description;
  const char* entry_point;
  GLuint constant;
};

void specialization_refuses(Probe& probe, const Getter& getter, const BadSpecialization& row) {
  const Object shader = spirv_shader(probe, getter);
  expect_refused(probe, {"spirv.specialize.invalid-value"_rule, GL_INVALID_VALUE},
                 [&] { specialize(probe, shader, row.entry_point, row.constant); });
  probe.expect("spirv.specialize.status"_rule, "COMPILE_STATUS",
               is(status(probe, shader), GL_FALSE));
  check_every_read(probe, shader);
  specialize(probe, shader, "main");
  probe.expect("spirv.specialize.status"_rule, "COMPILE_STATUS after a second try",
               is(status(probe, shader), GL_TRUE));
}

template <bool holds_spirv>
void specializes_only_once(Probe& probe, const Getter& getter) {
  const Object shader =
      holds_spirv ? spirv_shader(probe, getter) : built(probe, getter, Outcome::failure);
  if (holds_spirv) specialize(probe, shader, "main");
  const Int was_compiled = status(probe, shader);
  const Logged before{shader, checked_log(probe, shader)};
  if (!expect_refused(probe, {"spirv.specialize.invalid-operation"_rule, GL_INVALID_OPERATION},
                      [&] { specialize(probe, shader, "main"); }))
    return;
  const Rule& untouched = "error.state-untouched"_rule;
  probe.expect(untouched, "COMPILE_STATUS", is(status(probe, shader), was_compiled));
  expect_same_log(probe, untouched, before, "after a refused call");
}

}  // namespace

void add_spirv_cases(Catalog& catalog) {
  const Needs spirv = {need::spirv};
  const Needs errors = {need::spirv, need::errors};

  const Rules once = {"spirv.specialize.invalid-operation"_rule};
  catalog.family("spirv").add({
      {{"over_glsl",
        "SPIR-V clears the status and the log of an earlier compile.",
        {"shader-binary.spirv.resets"_rule},
        kShader,
        spirv},
       spirv_resets_shader},
      {{"compile",
        "A specialized SPIR-V shader cannot be compiled.",
        {"spirv.compile.invalid-operation"_rule},
        kShader,
        errors},
       spirv_does_not_compile<true>},
      {{"compile_unspecialized",
        "A SPIR-V shader cannot be compiled before it is specialized.",
        {"spirv.compile.invalid-operation"_rule},
        kShader,
        errors},
       spirv_does_not_compile<false>},
      {{"over_spirv",
        "A second module has to be specialized anew.",
        {"shader-binary.spirv.resets"_rule, "spirv.specialize.status"_rule, once[0]},
        kShader,
        spirv},
       second_module_starts_over},
      {{"specialize",
        "Specializing a module sets COMPILE_STATUS.",
        {"spirv.specialize.status"_rule},
        kShader,
        spirv},
       specialization_sets_status},
      {{"specialize_twice", "A module cannot be specialized twice.", once, kShader, errors},
       specializes_only_once<true>},
      {{"specialize_glsl", "A GLSL shader cannot be specialized.", once, kShader, errors},
       specializes_only_once<false>},
  });
  const Rules invalid_value = {"spirv.specialize.invalid-value"_rule,
                               "spirv.specialize.status"_rule};
  catalog.family("spirv", specialization_refuses)
      .add({
          {.description = {"unknown_entry_point",
                           "An entry point that the module lacks is INVALID_VALUE.", invalid_value,
                           kShader, errors},
           .entry_point = "other",
           .constant = 7},
          {.description = {"unknown_constant", "A constant that the module lacks is INVALID_VALUE.",
                           invalid_value, kShader, errors},
           .entry_point = "main",
           .constant = 8},
      });
}

}  // namespace infolog
