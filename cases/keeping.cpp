// Commands that are no build of an object leave its log alone.
#include "cases/checks/reading.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

struct Row {
  Head head;
  void (*disturb)(Probe&, Object&);
  Logged (*subject)(Probe&, const Getter&) = with_log;
};

void keeps_log(Probe& probe, const Getter& getter, const Row& row) {
  Logged logged = row.subject(probe, getter);
  row.disturb(probe, logged.object);
  expect_same_log(probe, row.head.rules.front(), logged, "afterwards");
}

template <Outcome outcome>
void build_another(Probe& probe, Object& object) {
  whole_log(probe, built(probe, *object.getter, outcome));
}

void delete_another(Probe& probe, Object& object) {
  destroy(probe, built(probe, *object.getter, Outcome::failure));
}

void build_other_kinds(Probe& probe, Object& object) {
  for (const Kind kind : {Kind::shader, Kind::program}) {
    if (kind != object.kind()) {
      whole_log(probe, built(probe, object.getter->sibling(kind), Outcome::failure));
    }
  }
}

void give_new_source(Probe& probe, Object& shader) {
  arrange(probe, shader, Outcome::success, probe.unique_word());
}

void attach_and_detach(Probe& probe, Object& shader) {
  Object program = create(probe, shader.getter->sibling(Kind::program));
  attach(probe, program, shader);
  detach_all(probe, program);
}

void link_into_program(Probe& probe, Object& shader) {
  status(probe, link_with_partner(probe, shader, Glsl(probe.context())));
}

void flag_for_deletion(Probe& probe, Object& shader) {
  Object program = create(probe, shader.getter->sibling(Kind::program));
  attach(probe, program, shader);
  destroy(probe, shader);
}

void release_compiler(Probe& probe, Object& /*object*/) { probe.call(gl::ReleaseShaderCompiler); }

Logged with_warning(Probe& probe, const Getter& getter) {
  Object shader =
      compile(probe, getter, kVertex, {warning_source(Glsl(probe.context()), probe.unique_word())});
  Text log = whole_log(probe, shader);
  if (log.empty()) inconclusive("the compiler gave no warning");
  return {std::move(shader), std::move(log)};
}

Object shader_of(const Object& program) {
  if (program.parts.empty()) inconclusive("only a program without shaders has a log");
  return {&program.getter->sibling(Kind::shader), program.parts.front()};
}

void recompile_shader(Probe& probe, Object& program) {
  Object shader = shader_of(program);
  rebuild(probe, shader, Outcome::success);
}

void attach_shader(Probe& probe, Object& program) {
  detach_all(probe, program);
  attach(probe, program, create(probe, program.getter->sibling(Kind::shader)));
}

void delete_shaders(Probe& probe, Object& program) {
  destroy(probe, shader_of(program));
  detach_all(probe, program);
}

template <Outcome first, Outcome second>
void source_keeps_status(Probe& probe, const Getter& getter) {
  Object shader = built(probe, getter, first);
  const Int before = status(probe, shader);
  arrange(probe, shader, second, probe.unique_word());
  probe.expect("shader-log.source.status-kept"_rule, "COMPILE_STATUS after new source",
               is(status(probe, shader), before));
}

/// A driver that compiles only when first asked must still use the source it was told to compile.
void source_comes_too_late(Probe& probe, const Getter& getter) {
  Object shader = built(probe, getter, Outcome::success);
  const std::string word = probe.unique_word();
  arrange(probe, shader, Outcome::failure, word);
  probe.expect("shader-log.source.log-kept"_rule, "the log after new source",
               omits(whole_log(probe, shader), word));
  probe.expect("shader-log.source.status-kept"_rule, "COMPILE_STATUS after new source",
               is(status(probe, shader), GL_TRUE));
}

/// A length query or a read of one object says nothing about the next call on another.
void queries_do_not_cross(Probe& probe, const Getter& getter) {
  const Logged full = with_log(probe, getter);
  const Logged empty = without_log(probe, getter);
  std::vector<Logged> others = {empty};
  if (const std::optional<Object> object = quoting(probe, getter, "a")) {
    others.push_back({*object, whole_log(probe, *object)});
  }
  if (getter.kind == Kind::pipeline) {
    const Object pipeline = built(probe, getter, Outcome::success);
    fail_by_inseparable_stage(probe, pipeline);
    others.push_back({pipeline, whole_log(probe, pipeline)});
  }
  for (const Logged& other : others) {
    for (const auto& [asked, wanted] : {std::pair(&other, &full), std::pair(&full, &other)}) {
      ask(probe, asked->object, GL_INFO_LOG_LENGTH);
      read(probe, wanted->object, wanted->log, wanted->log.size() + 1);
    }
  }
}

/// A cache might let objects with equal source share one log.
void twins_part_ways(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  std::vector<Logged> twins;
  for (int i = 0; i < 3; ++i) {
    Object object = create(probe, getter);
    arrange(probe, object, Outcome::failure, word);
    build(probe, object);
    twins.push_back({object, whole_log(probe, object)});
  }
  const Rule& rule = "shader-log.compile.per-object"_rule;
  rebuild(probe, twins[0].object, Outcome::success);
  expect_same_log(probe, rule, twins[1], "after its twin was built again");
  destroy(probe, twins[2].object);
  expect_same_log(probe, rule, twins[1], "after its twin was deleted");
}

/// All are built before any is read, and they are read in another order.
void each_has_its_own(Probe& probe, const Getter& getter) {
  std::vector<std::pair<Object, std::string>> objects;
  for (int i = 0; i < 4; ++i) {
    const std::string word = probe.unique_word();
    if (const std::optional<Object> object = quoting(probe, getter, word)) {
      objects.emplace_back(*object, word);
    }
  }
  for (const size_t i : {2, 0, 3, 1}) {
    const Text log = whole_log(probe, objects.at(i).first);
    for (const auto& [other, word] : objects) {
      if (word == objects[i].second) continue;
      probe.expect("shader-log.compile.per-object"_rule,
                   "one object's log, against the others' mistakes", omits(log, word));
    }
  }
}

}  // namespace

void add_keeping_cases(Catalog& catalog) {
  using enum Outcome;
  const Rules own = {"shader-log.compile.per-object"_rule};
  catalog.family("objects", keeps_log)
      .add({
          {{"another_fails", "Another object fails its build.", own}, build_another<other_failure>},
          {{"another_succeeds", "Another object is built well.", own}, build_another<success>},
          {{"another_is_deleted", "Another object with a log is deleted.", own}, delete_another},
          {{"other_kinds_fail", "Objects of other kinds fail their builds.", own},
           build_other_kinds},
          {{"empty_beside_failure", "An empty log, while another object fails.", own},
           build_another<failure>,
           without_log},
      });
  catalog.family("objects").add({
      {{"crossed_queries",
        "One object's length is asked, then another's log is read.",
        {"any-log.read.complete"_rule}},
       queries_do_not_cross},
      {{"twins", "Three objects fail alike; one is built again, and one deleted.", own},
       twins_part_ways},
      {{"interleaved", "Four failures, then four reads.", own, kCompiled}, each_has_its_own},
  });

  const Rules shader = {"shader-log.other-commands.log-kept"_rule};
  const Rules program = {"program-log.shader-edits.log-kept"_rule};
  catalog.family("kept", keeps_log)
      .add({
          {{"new_source",
            "The shader gets new source.",
            {"shader-log.source.log-kept"_rule},
            kShaders},
           give_new_source},
          {{"attach_detach", "The shader is attached and detached.", shader, kShaders},
           attach_and_detach},
          {{"failed_link", "The shader is part of a failed link.", shader, kShaders},
           link_into_program},
          {{"good_link", "A shader with a warning is part of a good link.", shader, kShaders},
           link_into_program,
           with_warning},
          {{"flagged", "The shader is flagged for deletion.", shader, kShaders}, flag_for_deletion},
          {{"compiler_released",
            "The compiler is released.",
            shader,
            kShader,
            {need::es2_commands}},
           release_compiler},
          {{"shader_recompiled", "One of the program's shaders is compiled anew.", program,
            kPrograms},
           recompile_shader},
          {{"shaders_swapped", "The program's shaders are detached, and another attached.", program,
            kPrograms},
           attach_shader},
          {{"shaders_deleted", "One of the program's shaders is deleted.", program, kPrograms},
           delete_shaders},
      });
  const Rules status = {"shader-log.source.status-kept"_rule};
  catalog.family("kept").add({
      {{"status_true", "A compiled shader gets bad source.", status, kShaders},
       source_keeps_status<success, failure>},
      {{"status_false", "A failed shader gets good source.", status, kShaders},
       source_keeps_status<failure, success>},
      {{"source_before_query", "New source arrives before anything was asked.", status, kShaders},
       source_comes_too_late},
  });
}

}  // namespace infolog
