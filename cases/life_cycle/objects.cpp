// Nothing that is done to one object changes another's log.
#include "cases/checks/reading.hpp"
#include "cases/families.hpp"
#include "cases/life_cycle/keeping.hpp"

namespace infolog {
namespace {

template <Outcome outcome>
void build_another(Probe& probe, Object& object) {
  checked_log(probe, built(probe, *object.getter, outcome));
}

void delete_another(Probe& probe, Object& object) {
  destroy(probe, built(probe, *object.getter, Outcome::failure));
}

void compile_sibling(Probe& probe, Object& shader) {
  Object program = create(probe, shader.getter->sibling(Kind::program));
  Object sibling = create(probe, *shader.getter, kFragment);
  attach(probe, program, shader);
  attach(probe, program, sibling);
  rebuild(probe, sibling, Outcome::success);
}

void build_other_kinds(Probe& probe, Object& object) {
  for (const Kind kind : {Kind::shader, Kind::program}) {
    if (kind != object.kind()) {
      checked_log(probe, built(probe, object.getter->sibling(kind), Outcome::failure));
    }
  }
}

/// Querying one object's log length must not affect the next read of another object's log.
void queries_do_not_cross(Probe& probe, const Getter& getter) {
  const Logged full = object_with_log(probe, getter);
  const Logged empty = object_with_empty_log(probe, getter);
  std::vector<Logged> others = {empty};
  if (const std::optional<Object> object = object_quoting(probe, getter, "a")) {
    others.push_back({*object, checked_log(probe, *object)});
  }
  if (getter.kind == Kind::pipeline) {
    const Object pipeline = built(probe, getter, Outcome::success);
    fail_by_inseparable_stage(probe, pipeline);
    others.push_back({pipeline, checked_log(probe, pipeline)});
  }
  for (const Logged& other : others) {
    for (const auto& [asked, wanted] : {std::pair(&other, &full), std::pair(&full, &other)}) {
      query(probe, asked->object, GL_INFO_LOG_LENGTH);
      checked_read(probe, wanted->object, wanted->log, wanted->log.size() + 1);
    }
  }
}

/// A cache might let objects with equal source share one log.
void equal_objects_keep_own_logs(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  std::vector<Logged> twins;
  for (int i = 0; i < 3; ++i) {
    Object object = create(probe, getter);
    arrange(probe, object, Outcome::failure, word);
    build(probe, object);
    twins.push_back({object, checked_log(probe, object)});
  }
  const Rule& rule = "shader-log.compile.per-object"_rule;
  rebuild(probe, twins[0].object, Outcome::success);
  expect_same_log(probe, rule, twins[1], "after its twin was built again");
  destroy(probe, twins[2].object);
  expect_same_log(probe, rule, twins[1], "after its twin was deleted");
}

/// All are built before any is read, and they are read in another order.
void each_has_its_own_log(Probe& probe, const Getter& getter) {
  std::vector<std::pair<Object, std::string>> objects;
  for (int i = 0; i < 4; ++i) {
    const std::string word = probe.unique_word();
    if (const std::optional<Object> object = object_quoting(probe, getter, word)) {
      objects.emplace_back(*object, word);
    }
  }
  for (const size_t i : {2, 0, 3, 1}) {
    const Text log = checked_log(probe, objects.at(i).first);
    for (const auto& [other, word] : objects) {
      if (word == objects[i].second) continue;
      probe.expect("shader-log.compile.per-object"_rule,
                   "one object's log, against the others' mistakes", omits(log, word));
    }
  }
}

/// Pipelines are numbered apart from shaders and programs, and in a new context all start from 1.
void numbers_do_not_cross(Probe& probe, const Getter& getter) {
  probe.destroy_context(ContextKind::unshared);
  probe.in_context(ContextKind::unshared, [&] {
    std::vector<Logged> all;
    for (const Kind kind :
         {Kind::program, Kind::pipeline, Kind::pipeline, Kind::pipeline, Kind::shader})
      all.push_back(failed_object(probe, getter.sibling(kind)));
    for (const Logged& each : all)
      expect_same_log(probe, "shader-log.compile.per-object"_rule, each,
                      "after the others' builds");
  });
}

}  // namespace

void add_objects_cases(Catalog& catalog) {
  using enum Outcome;
  const Rules own = {"shader-log.compile.per-object"_rule};
  catalog.family("objects", keeps_log)
      .add({
          {{"another_fails", "A log stays as it is when another object fails its build.", own},
           build_another<other_failure>},
          {{"another_succeeds", "A log stays as it is when another object's build succeeds.", own},
           build_another<success>},
          {{"sibling_compiles",
            "A log stays as it is when another shader of its program is compiled.", own, kShaders},
           compile_sibling},
          {{"another_is_deleted", "A log stays as it is when another object with a log is deleted.",
            own},
           delete_another},
          {{"other_kinds_fail",
            "A log stays as it is when objects of other kinds fail their builds.", own},
           build_other_kinds},
          {.description = {"empty_beside_failure",
                           "An empty log stays empty while another object fails.", own},
           .disturb = build_another<failure>,
           .subject = object_with_empty_log},
      });
  catalog.family("objects").add({
      {{"crossed_queries",
        "Asking one object's length does not change the read of another's log.",
        {"any-log.read.complete"_rule}},
       queries_do_not_cross},
      {{"twins",
        "Of three objects that failed alike, rebuilding or deleting one changes no other's log.",
        own},
       equal_objects_keep_own_logs},
      {{"same_number", "A pipeline and a program with the same number each have their own log.",
        own, kPipeline},
       numbers_do_not_cross},
      {{"interleaved", "Four objects that fail before any is read each have their own log.", own,
        kCompiled},
       each_has_its_own_log},
  });
}

}  // namespace infolog
