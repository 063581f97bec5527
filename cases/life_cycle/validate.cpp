// Validation of programs and pipelines.
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

constexpr const Rule& kOverwrites = "program-log.validate.overwrites"_rule;

Text validate_with(Probe& probe, const Object& program, bool conflict) {
  set_sampler_conflict(probe, program, conflict);
  validate(probe, program);
  return checked_log(probe, program);
}

void expect_invalid(Probe& probe, const Rule& rule, const Object& object) {
  probe.expect(rule, "VALIDATE_STATUS",
               is(query(probe, object, GL_VALIDATE_STATUS).number(), GL_FALSE));
}

void fails_on_conflict(Probe& probe, const Getter& getter) {
  const Object program = sampler_program(probe, getter);
  validate_with(probe, program, false);
  validate_with(probe, program, true);
  expect_invalid(probe, "program-log.validate.sampler-conflict"_rule, program);
}

struct Pair {
  Description description;
  SamplerKind other;
  bool in_two_stages = false;
};

void fails_on_pair(Probe& probe, const Getter& getter, const Pair& row) {
  const Object program = sampler_program(probe, getter, row.other, row.in_two_stages);
  set_sampler_conflict(probe, program, true);
  // Validation must find the conflict even if the program is not current.
  unuse(probe, program);
  validate(probe, program);
  expect_invalid(probe, "program-log.validate.sampler-conflict"_rule, program);
}

void fails_on_array_element(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context(), kFragment);
  std::string source = sampling_source(glsl, probe.unique_name(), {kSampler2D, kSamplerCube});
  source = replaced(replaced(source, "flat_map;", "flat_map[2];"), "flat_map,", "flat_map[1],");
  const Object program =
      link_with_partner(probe, compile(probe, getter, kFragment, {source}), glsl);
  if (status(probe, program).value != GL_TRUE) inconclusive("an array of samplers did not link");
  use(probe, program);
  point_sampler(probe, program, "flat_map[1]", 1);
  point_sampler(probe, program, "other_map", 1);
  validate(probe, program);
  expect_invalid(probe, "program-log.validate.sampler-conflict"_rule, program);
}

/// A driver may keep the units in a mask or a table that is too small.
void tells_high_units_apart(Probe& probe, const Getter& getter) {
  const Object program = sampler_program(probe, getter);
  const auto status_with = [&](int first, int second) {
    point_sampler(probe, program, "flat_map", first);
    point_sampler(probe, program, "other_map", second);
    validate(probe, program);
    return query(probe, program, GL_VALIDATE_STATUS).number();
  };
  use(probe, program);
  const Int apart = status_with(1, 2);
  const Int together = status_with(1, 1);
  const int64_t units = integer(probe, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS).value;
  for (int unit = 4; unit + 1 < std::min<int64_t>(units, 1024); unit *= 2) {
    const Rule& rule = "program-log.validate.status"_rule;
    probe.expect(rule, "VALIDATE_STATUS with two units", is(status_with(1, unit + 1), apart));
    probe.expect(rule, "VALIDATE_STATUS with one unit",
                 is(status_with(unit + 1, unit + 1), together));
  }
}

void fails_on_initial_conflict(Probe& probe, const Getter& getter) {
  const Object program = sampler_program(probe, getter);
  use(probe, program);
  validate(probe, program);
  expect_invalid(probe, "program-log.validate.sampler-conflict"_rule, program);
}

void forgets_repaired_failure(Probe& probe, const Getter& getter) {
  const Object program = sampler_program(probe, getter);
  const Text before = validate_with(probe, program, true);
  expect_replaced(probe, kOverwrites, before, validate_with(probe, program, false), [&] {
    const Object control = sampler_program(probe, getter);
    validate_with(probe, control, false);
    return validate_with(probe, control, false);
  });
}

void does_not_append(Probe& probe, const Getter& getter) {
  const Object program = sampler_program(probe, getter);
  validate_with(probe, program, true);
  const Text before = validate_with(probe, program, true);
  expect_not_grown(probe, kOverwrites, before, validate_with(probe, program, true));
}

template <Outcome outcome>
void link_forgets_validation(Probe& probe, const Getter& getter) {
  Object program = sampler_program(probe, getter);
  const Text before = validate_with(probe, program, true);
  const auto link_again = [&](Object& object) {
    if (outcome != Outcome::success) arrange(probe, object, outcome, probe.unique_word());
    build(probe, object);
    return checked_log(probe, object);
  };
  expect_replaced(probe, overwrite_rule(Kind::program), before, link_again(program), [&] {
    Object control = sampler_program(probe, getter);
    return link_again(control);
  });
}

void keeps_link_status(Probe& probe, const Getter& getter) {
  const Object program = sampler_program(probe, getter);
  validate_with(probe, program, true);
  probe.expect("program-log.link.status"_rule, "LINK_STATUS after a failed validation",
               is(status(probe, program), GL_TRUE));
}

template <bool had_stages>
void empty_pipeline_fails(Probe& probe, const Getter& getter) {
  Object pipeline = had_stages ? built(probe, getter, Outcome::success) : create(probe, getter);
  rebuild(probe, pipeline, Outcome::other_failure);
  expect_invalid(probe, "pipeline-log.validate.empty-pipeline"_rule, pipeline);
}

constexpr gl::Need kModernSamplers{"OpenGL 3.0 or OpenGL ES 3.0", 30, 30};
constexpr gl::Need kEmptyPipelineRule{"OpenGL 4.5 or OpenGL ES 3.1", 45, 31};

}  // namespace

void add_validate_cases(Catalog& catalog) {
  const Rules conflict = {"program-log.validate.sampler-conflict"_rule};
  const Rules empty = {"pipeline-log.validate.empty-pipeline"_rule};
  const Needs modern = {kModernSamplers};
  catalog.family("validate", fails_on_pair)
      .add({
          {{"not_current", "A sampler conflict fails validation in a program that is not current.",
            conflict, kPrograms},
           kSamplerCube},
          {.description = {"two_stages",
                           "A conflict between samplers of two stages fails validation.", conflict,
                           kPrograms, modern},
           .other = kSamplerCube,
           .in_two_stages = true},
          {{"shadow", "Validation fails when a shadow sampler and a plain one share a unit.",
            conflict, kPrograms, modern},
           {"samplerCubeShadow", "vec4"}},
          {{"flat_shadow",
            "Validation fails when a 2D shadow sampler and a plain 2D one share a unit.", conflict,
            kPrograms, modern},
           {"sampler2DShadow", "vec3"}},
          {{"array", "Validation fails when an array sampler and a plain one share a unit.",
            conflict, kPrograms, modern},
           {"sampler2DArray", "vec3"}},
      });
  catalog.family("validate")
      .add({
          {{"sampler_conflict", "Validation fails when two sampler types are moved onto one unit.",
            conflict, kPrograms},
           fails_on_conflict},
          {{"initial_conflict",
            "Validation fails when two sampler types are left on unit 0, where they start.",
            conflict, kPrograms},
           fails_on_initial_conflict},
          {{"array_element",
            "Validation fails when a later element of an array of samplers is in conflict.",
            conflict, kPrograms},
           fails_on_array_element},
          {{"high_units",
            "Validation judges high texture units as it does low ones.",
            {"program-log.validate.status"_rule},
            kPrograms},
           tells_high_units_apart},
          {{"repaired",
            "A good validation leaves nothing of a failed one.",
            {kOverwrites},
            kPrograms},
           forgets_repaired_failure},
          {{"same_failure_again",
            "Repeating a failed validation does not append to the log.",
            {kOverwrites},
            kPrograms},
           does_not_append},
          {{"then_link",
            "A link leaves nothing of a failed validation.",
            {overwrite_rule(Kind::program)},
            kPrograms},
           link_forgets_validation<Outcome::success>},
          {{"then_failed_link",
            "A failed link leaves nothing of a failed validation.",
            {overwrite_rule(Kind::program)},
            kPrograms},
           link_forgets_validation<Outcome::failure>},
          {{"keeps_link_status",
            "A failed validation does not undo the link.",
            {"program-log.link.status"_rule},
            kPrograms},
           keeps_link_status},
          {{"empty",
            "A pipeline that never had a stage fails validation.",
            empty,
            kPipeline,
            {kEmptyPipelineRule}},
           empty_pipeline_fails<false>},
          {{"emptied",
            "A pipeline whose stages were taken away fails validation.",
            empty,
            kPipeline,
            {kEmptyPipelineRule}},
           empty_pipeline_fails<true>},
      });
}

}  // namespace infolog
