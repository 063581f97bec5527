// Each build replaces the log.
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"
#include "cases/life_cycle/rebuilding.hpp"

namespace infolog {
namespace {

void replaces_unread_log(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  Object twin = create(probe, getter);
  Object unread = create(probe, getter);
  for (Object* object : {&twin, &unread}) {
    arrange(probe, *object, Outcome::failure, word);
    build(probe, *object);
  }
  rebuild(probe, unread, Outcome::success);
  const Text before = checked_log(probe, twin);
  expect_replaced(probe, overwrite_rule(getter.kind), before, checked_log(probe, unread),
                  [&] { return control_log(probe, getter, Outcome::success); });
}

void does_not_pile_up(Probe& probe, const Getter& getter) {
  const Object object = built(probe, getter, Outcome::failure);
  build(probe, object);  // A driver may remark on any build but the first.
  const Text before = checked_log(probe, object);
  build(probe, object);
  expect_not_grown(probe, overwrite_rule(getter.kind), before, checked_log(probe, object));
}

void expect_forgotten(Probe& probe, const Getter& getter, const Text& source, Outcome second) {
  Object shader = compile(probe, getter, kVertex, {source});
  const Text before = checked_log(probe, shader);
  rebuild(probe, shader, second);
  expect_replaced(probe, overwrite_rule(Kind::shader), before, check_every_read(probe, shader),
                  [&] { return control_log(probe, getter, second); });
}

template <Outcome second>
void forgets_warning(Probe& probe, const Getter& getter) {
  expect_forgotten(probe, getter, warning_source(Glsl(probe.context()), probe.unique_word()),
                   second);
}

void forgets_longer_log(Probe& probe, const Getter& getter) {
  const std::string line = "#error " + std::string(300, 'a') + ' ' + probe.unique_word() + '\n';
  expect_forgotten(probe, getter, Glsl(probe.context()).shader(line), Outcome::failure);
}

/// ARB handles need not be core names. But where they are seen to be, an object has one log.
void either_family_replaces_log(Probe& probe, const Getter& getter) {
  Object handle = object_with_log(probe, getter).object;
  Object name{&getter_with(getter.kind == Kind::shader ? kShader : kProgram), handle.name,
              handle.stage, handle.parts};
  probe.require(need::shaders);
  if (exists(probe, name).value != GL_TRUE ||
      checked_log(probe, name).bytes != checked_log(probe, handle).bytes)
    skip("needs ARB handles that are core names");
  for (const auto& [built_as, read_as] : {std::pair(&name, &handle), std::pair(&handle, &name)}) {
    built_as->parts = read_as->parts;
    rebuild(probe, *built_as, built_as == &name ? Outcome::other_failure : Outcome::failure);
    const Text log = checked_log(probe, *built_as);
    probe.expect(overwrite_rule(getter.kind), "the log through the other entry points",
                 reads(checked_log(probe, *read_as), log));
  }
}

/// A shader gets an empty string for source, and a program loses all its shaders.
void empty_build_replaces_log(Probe& probe, const Getter& getter) {
  const auto build_from_nothing = [&](Object object) {
    getter.kind == Kind::shader ? set_source(probe, object, {""}) : detach_all(probe, object);
    build(probe, object);
    return checked_log(probe, object);
  };
  const auto [object, before] = object_with_log(probe, getter);
  expect_replaced(probe, overwrite_rule(getter.kind), before, build_from_nothing(object),
                  [&] { return build_from_nothing(built(probe, getter, Outcome::success)); });
}

/// A driver may keep long logs in another place than short ones.
void forgets_very_long_log(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  const Text name = word + repeat("a", 900);
  std::optional<Object> object = compiled_from(probe, getter, repeat("#error " + name + "\n", 10));
  if (!object) object = object_quoting(probe, getter, name);
  if (!object || !mentions(checked_log(probe, *object), word).holds) {
    inconclusive("the first attempt left no text that could go stale");
  }
  rebuild(probe, *object, Outcome::success);
  probe.expect(overwrite_rule(getter.kind), "the log after the later attempt",
               omits(check_every_read(probe, *object), word));
}

void inseparable_stage_replaces_log(Probe& probe, const Getter& getter) {
  const auto with_inseparable_stage = [&](const Object& pipeline) {
    fail_by_inseparable_stage(probe, pipeline);
    return check_every_read(probe, pipeline);
  };
  Object pipeline = built(probe, getter, Outcome::failure);
  const Text before = checked_log(probe, pipeline);
  arrange(probe, pipeline, Outcome::success, probe.unique_word());
  expect_replaced(probe, overwrite_rule(Kind::pipeline), before, with_inseparable_stage(pipeline),
                  [&] { return with_inseparable_stage(built(probe, getter, Outcome::success)); });
}

void forgets_error_beside_warning(Probe& probe, const Getter& getter) {
  Object shader = create(probe, getter);
  const std::string mistake = rebuild(probe, shader, Outcome::failure);
  if (!says_anything(checked_log(probe, shader))) {
    inconclusive("the first attempt left no text that could go stale");
  }
  set_source(probe, shader, {warning_source(Glsl(probe.context()), probe.unique_word())});
  build(probe, shader);
  probe.expect(overwrite_rule(Kind::shader), "the log after the later attempt",
               omits(checked_log(probe, shader), mistake));
}

}  // namespace

void add_overwrite_cases(Catalog& catalog) {
  using enum Outcome;
  const Rules overwrites = {overwrite_rule(Kind::shader), overwrite_rule(Kind::program),
                            overwrite_rule(Kind::pipeline)};
  Rules shrinking = overwrites;
  shrinking.emplace_back("any-log.length.includes-nul"_rule);
  catalog.family("overwrite", replaces_log)
      .add({
          {.description = {"failure_then_success",
                           "Only the last log remains after a failed build, then a good one.",
                           overwrites},
           .first = failure,
           .second = success},
          {.description = {"late_failure_then_success",
                           "Only the last log remains after a build that fails at a later step, "
                           "then a good one.",
                           overwrites},
           .first = other_failure,
           .second = success},
          {.description =
               {"failure_then_its_like",
                "Only the last log remains after two failures that differ only in a name.",
                overwrites, kShaders},
           .first = failure,
           .second = failure},
          {.description =
               {"late_failure_then_its_like",
                "Only the last log remains after two later failures that differ only in a name.",
                overwrites, kCompiled},
           .first = other_failure,
           .second = other_failure},
          {.description =
               {"failure_then_another",
                "Only the last log remains after a failed build, then one that fails later on.",
                overwrites},
           .first = failure,
           .second = other_failure},
          {.description =
               {"late_failure_then_another",
                "Only the last log remains after a failed build, then one that fails sooner.",
                shrinking},
           .first = other_failure,
           .second = failure},
      });
  catalog.family("overwrite")
      .add({
          {{"never_read",
            "Only the last log remains after a good build over a log that was never read.",
            overwrites},
           replaces_unread_log},
          {{"same_failure_again",
            "Only the last log remains after the same failing build, three times.", overwrites},
           does_not_pile_up},
          {{"warning_then_success",
            "Only the last log remains after a warning, then a clean compile.", overwrites,
            kShaders},
           forgets_warning<success>},
          {{"warning_then_failure",
            "Only the last log remains after a warning, then a failed compile.", overwrites,
            kShaders},
           forgets_warning<failure>},
          {{"failure_then_warning",
            "Only the last log remains after a failed compile, then a warning.", overwrites,
            kShaders},
           forgets_error_beside_warning},
          {{"then_nothing",
            "Only the last log remains after a failed build, then one with nothing to build.",
            overwrites, kCompiled},
           empty_build_replaces_log},
          {{"other_entry_points",
            "The ARB getter sees a core build, and the core getter an ARB build.", overwrites,
            kArb},
           either_family_replaces_log},
          {{"very_long_then_success",
            "Only the last log remains after a log of several kilobytes, then a good build.",
            overwrites, kCompiled},
           forgets_very_long_log},
          {{"then_inseparable",
            "Only the last log remains after a failed validation, then one with a stage that is no "
            "longer separable.",
            shrinking, kPipelines},
           inseparable_stage_replaces_log},
          {{"long_then_short", "Only the last log remains after a long log, then a short one.",
            shrinking, kShaders},
           forgets_longer_log},
      });
}

}  // namespace infolog
