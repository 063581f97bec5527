// Each build replaces the log and the status, with the shader cache cold and warm.
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

const Rule& status_rule(Kind kind) {
  return kind == Kind::shader ? "shader-log.compile.status"_rule : "program-log.link.status"_rule;
}

void expect_status(Probe& probe, const Object& object, Outcome outcome) {
  if (object.kind() == Kind::pipeline) return;  // It may check more than the suite knows of.
  const Int observed = status(probe, object);
  const bool let_through =
      object.kind() == Kind::shader && outcome != Outcome::success && observed.value == GL_TRUE;
  if (let_through && leaves_to_link(probe, *object.getter, outcome)) {
    inconclusive("the compiler leaves this mistake to the link");
  }
  probe.expect(status_rule(object.kind()), "the status of the latest build",
               is(observed, outcome == Outcome::success ? GL_TRUE : GL_FALSE));
}

enum class Cache { cold, warm };

struct Row {
  Head head;
  Outcome first;
  Outcome second;
  Cache cache = Cache::cold;
};

void replaces_log(Probe& probe, const Getter& getter, const Row& row) {
  const std::string word = probe.unique_word();
  if (row.cache == Cache::warm) {
    Object earlier = create(probe, getter);
    arrange(probe, earlier, row.second, word);
    build(probe, earlier);
    status(probe, earlier);
  }
  Object object = built(probe, getter, row.first);
  const Text before = whole_log(probe, object);
  arrange(probe, object, row.second, word);
  build(probe, object);
  expect_replaced(probe, overwrite_rule(getter.kind), before, audit(probe, object),
                  [&] { return control_log(probe, getter, row.second); });
}

void replaces_unread_log(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  Object twin = create(probe, getter);
  Object unread = create(probe, getter);
  for (Object* object : {&twin, &unread}) {
    arrange(probe, *object, Outcome::failure, word);
    build(probe, *object);
  }
  rebuild(probe, unread, Outcome::success);
  const Text before = whole_log(probe, twin);
  expect_replaced(probe, overwrite_rule(getter.kind), before, whole_log(probe, unread),
                  [&] { return control_log(probe, getter, Outcome::success); });
}

void does_not_pile_up(Probe& probe, const Getter& getter) {
  const Object object = built(probe, getter, Outcome::failure);
  build(probe, object);  // A driver may remark on any build but the first.
  const Text before = whole_log(probe, object);
  build(probe, object);
  expect_not_grown(probe, overwrite_rule(getter.kind), before, whole_log(probe, object));
}

void expect_forgotten(Probe& probe, const Getter& getter, const Text& source, Outcome second) {
  Object shader = compile(probe, getter, kVertex, {source});
  const Text before = whole_log(probe, shader);
  rebuild(probe, shader, second);
  expect_replaced(probe, overwrite_rule(Kind::shader), before, audit(probe, shader),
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

/// A shader gets an empty string for source, and a program loses all its shaders.
void nothing_forgets(Probe& probe, const Getter& getter) {
  const auto build_from_nothing = [&](Object object) {
    getter.kind == Kind::shader ? set_source(probe, object, {""}) : detach_all(probe, object);
    build(probe, object);
    return whole_log(probe, object);
  };
  const auto [object, before] = with_log(probe, getter);
  expect_replaced(probe, overwrite_rule(getter.kind), before, build_from_nothing(object),
                  [&] { return build_from_nothing(built(probe, getter, Outcome::success)); });
}

/// A driver may keep long logs in another place than short ones.
void forgets_very_long_log(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  const Text name = word + repeat("a", 900);
  std::optional<Object> object = compiled_from(probe, getter, repeat("#error " + name + "\n", 10));
  if (!object) object = quoting(probe, getter, name);
  if (!object || !mentions(whole_log(probe, *object), word).holds) {
    inconclusive("the first attempt left no text that could go stale");
  }
  rebuild(probe, *object, Outcome::success);
  probe.expect(overwrite_rule(getter.kind), "the log after the later attempt",
               omits(audit(probe, *object), word));
}

void forgets_for_a_third_failure(Probe& probe, const Getter& getter) {
  const auto with_inseparable_stage = [&](const Object& pipeline) {
    fail_by_inseparable_stage(probe, pipeline);
    return audit(probe, pipeline);
  };
  Object pipeline = built(probe, getter, Outcome::failure);
  const Text before = whole_log(probe, pipeline);
  arrange(probe, pipeline, Outcome::success, probe.unique_word());
  expect_replaced(probe, overwrite_rule(Kind::pipeline), before, with_inseparable_stage(pipeline),
                  [&] { return with_inseparable_stage(built(probe, getter, Outcome::success)); });
}

void forgets_error_beside_warning(Probe& probe, const Getter& getter) {
  Object shader = create(probe, getter);
  const std::string mistake = rebuild(probe, shader, Outcome::failure);
  if (!says_anything(whole_log(probe, shader))) {
    inconclusive("the first attempt left no text that could go stale");
  }
  set_source(probe, shader, {warning_source(Glsl(probe.context()), probe.unique_word())});
  build(probe, shader);
  probe.expect(overwrite_rule(Kind::shader), "the log after the later attempt",
               omits(whole_log(probe, shader), mistake));
}

struct History {
  Head head;
  std::vector<Outcome> outcomes;
};

void status_follows(Probe& probe, const Getter& getter, const History& row) {
  Object object = create(probe, getter);
  probe.expect(status_rule(getter.kind), "a new object's status",
               is(status(probe, object), GL_FALSE));
  for (const Outcome outcome : row.outcomes) {
    rebuild(probe, object, outcome);
    expect_status(probe, object, outcome);
  }
}

/// A cache that remembers only whether a source compiled would lose the message.
void repeats_failure(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  Object first = create(probe, getter);
  Object second = built(probe, getter, Outcome::success);
  for (Object* shader : {&first, &second, &second}) {
    arrange(probe, *shader, Outcome::failure, word);
    build(probe, *shader);
    expect_status(probe, *shader, Outcome::failure);
    probe.expect("glsl.error-directive.text-in-log"_rule, "the log",
                 mentions(whole_log(probe, *shader), word));
  }
}

void status_follows_cached_builds(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  Object object = create(probe, getter);
  for (const Outcome outcome :
       {Outcome::success, Outcome::failure, Outcome::success, Outcome::failure}) {
    arrange(probe, object, outcome, word);
    build(probe, object);
    expect_status(probe, object, outcome);
    whole_log(probe, object);
  }
}

template <bool ever_compiled>
void link_needs_compiled_shaders(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  Object shader = ever_compiled ? valid_shader(probe, getter, glsl)
                                : create(probe, getter.sibling(Kind::shader));
  arrange(probe, shader, ever_compiled ? Outcome::failure : Outcome::success, probe.unique_word());
  if (ever_compiled) build(probe, shader);
  probe.expect("program-log.link.uncompiled-shader"_rule, "LINK_STATUS",
               is(status(probe, link_with_partner(probe, shader, glsl)), GL_FALSE));
}

}  // namespace

void add_rebuild_cases(Catalog& catalog) {
  using enum Outcome;
  const Rules overwrites = {overwrite_rule(Kind::shader), overwrite_rule(Kind::program),
                            overwrite_rule(Kind::pipeline)};
  catalog.family("overwrite", replaces_log)
      .add({
          {{"failure_then_success", "A failed build, then a good one.", overwrites},
           failure,
           success},
          {{"late_failure_then_success", "A build that fails at a later step, then a good one.",
            overwrites},
           other_failure,
           success},
          {{"failure_then_its_like", "Two failures that differ only in a name.", overwrites,
            kShaders},
           failure,
           failure},
          {{"late_failure_then_its_like", "Two later failures that differ only in a name.",
            overwrites, kCompiled},
           other_failure,
           other_failure},
          {{"failure_then_another", "A failed build, then one that fails later on.", overwrites},
           failure,
           other_failure},
          {{"late_failure_then_another", "A failed build, then one that fails sooner.", overwrites},
           other_failure,
           failure},
      });
  catalog.family("overwrite")
      .add({
          {{"never_read", "A good build over a log that was never read.", overwrites},
           replaces_unread_log},
          {{"same_failure_again", "The same failing build, three times.", overwrites},
           does_not_pile_up},
          {{"warning_then_success", "A warning, then a clean compile.", overwrites, kShaders},
           forgets_warning<success>},
          {{"warning_then_failure", "A warning, then a failed compile.", overwrites, kShaders},
           forgets_warning<failure>},
          {{"failure_then_warning", "A failed compile, then a warning.", overwrites, kShaders},
           forgets_error_beside_warning},
          {{"then_nothing", "A failed build, then one with nothing to build.", overwrites,
            kCompiled},
           nothing_forgets},
          {{"very_long_then_success", "A log of several kilobytes, then a good build.", overwrites,
            kCompiled},
           forgets_very_long_log},
          {{"then_inseparable",
            "A failed validation, then one with a stage that is no longer separable.",
            {overwrites[2], "any-log.length.includes-nul"_rule},
            kPipelines},
           forgets_for_a_third_failure},
          {{"long_then_short", "A long log, then a short one.", overwrites, kShaders},
           forgets_longer_log},
      });

  const Rules statuses = {status_rule(Kind::shader), status_rule(Kind::program)};
  catalog.family("status", status_follows)
      .add({
          {{"new", "Before any build.", statuses, kCompiled}, {}},
          {{"failure_then_success", "A failed build, then a good one.", statuses, kCompiled},
           {failure, success}},
          {{"success_then_failure", "A good build, then a failed one.", statuses, kCompiled},
           {success, failure}},
          {{"success_then_late_failure", "A good build, then one that fails at a later step.",
            statuses, kCompiled},
           {success, other_failure}},
      });
  const Rules uncompiled = {"program-log.link.uncompiled-shader"_rule};
  catalog.family("status").add({
      {{"uncompiled_shader", "A link with valid source that was never compiled.", uncompiled,
        kPrograms},
       link_needs_compiled_shaders<false>},
      {{"failed_shader", "A link with a shader whose latest compile failed.", uncompiled,
        kPrograms},
       link_needs_compiled_shaders<true>},
  });

  catalog.family("cache", replaces_log)
      .add({
          {{"stale_log", "A failed build, then a good one that the driver has seen before.",
            overwrites, kCompiled},
           failure,
           success,
           Cache::warm},
          {{"stale_failure",
            "A failed build, then another failure that the driver has seen before.", overwrites,
            kCompiled},
           other_failure,
           failure,
           Cache::warm},
      });
  catalog.family("cache").add({
      {{"repeated_failure",
        "One bad source, compiled three times.",
        {"glsl.error-directive.text-in-log"_rule, status_rule(Kind::shader)},
        kShaders},
       repeats_failure},
      {{"status", "The same good and bad builds, in turn.", statuses, kCompiled},
       status_follows_cached_builds},
  });
}

}  // namespace infolog
