// Logs across the contexts and threads of a share group.
#include "cases/checks/asking.hpp"
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

enum class Where { context, thread };

void in_sharing_context(Probe& probe, Where where, const std::function<void()>& body) {
  where == Where::thread ? probe.on_thread(ContextKind::sharing, body)
                         : probe.in_context(ContextKind::sharing, body);
}

struct Row {
  Description description;
  Where where;
  bool rebind;
  bool main_reads = false;  ///< The roles are swapped: the other context writes.
};

constexpr const Rule& kAfterRebind = "shared.log.visible-after-rebind"_rule;
constexpr const Rule& kAfterFinish = "shared.log.visible-after-finish"_rule;

/// Another context is guaranteed to see a change only after it binds the object again. A shader
/// cannot be bound, and a program is not a container object, so for shaders this is only a SHOULD.
void shows_new_log(Probe& probe, const Getter& getter, const Row& row) {
  const Rule& rule = row.rebind && getter.kind == Kind::program ? kAfterRebind : kAfterFinish;
  const Object program = sampler_program(probe, getter);
  Logged logged{
      getter.kind == Kind::program ? program : Object{&getter, program.parts.front(), &kFragment},
      ""};
  bool changed = false;
  const auto write = [&](bool fails) {
    if (row.rebind) use(probe, program);
    if (getter.kind == Kind::shader) {
      rebuild(probe, logged.object, fails ? Outcome::failure : Outcome::success);
    } else if (fails) {
      set_sampler_conflict(probe, program, true);
      validate(probe, program);
    } else {
      build(probe, program);
    }
    const Text before = std::exchange(logged.log, check_every_read(probe, logged.object));
    changed |= before.bytes != logged.log.bytes;
    probe.call(gl::Finish);
  };
  const auto read_log = [&] {
    if (row.rebind) use(probe, program);
    probe.attributing_to(rule, [&] {
      expect_same_log(probe, rule, logged, "in the other context", check_every_read);
    });
  };
  logged.log = check_every_read(probe, logged.object);
  probe.call(gl::Finish);
  // Read before each change too, to catch a context that caches the first log it sees.
  row.main_reads ? read_log() : in_sharing_context(probe, row.where, read_log);
  for (const bool fails : {true, false}) {
    row.main_reads ? in_sharing_context(probe, row.where, [&] { write(fails); }) : write(fails);
    row.main_reads ? read_log() : in_sharing_context(probe, row.where, read_log);
  }
  if (!changed) inconclusive("the failure left no new text");
}

void works_on_another_thread(Probe& probe, const Getter& getter) {
  probe.on_thread(ContextKind::sharing, [&] {
    const Object object = failed_object(probe, getter).object;
    check_every_read(probe, object);
    if (probe.has(need::errors)) expect_read_refused(probe, kNegativeSize, object, -1);
  });
}

void survives_move_to_another_thread(Probe& probe, const Getter& getter) {
  const Logged logged = object_with_log(probe, getter);
  const bool has_errors = probe.has(need::errors);
  const auto refuse = [&] { get_log(probe, logged.object, Outputs(kBufferSize), -1); };
  Int usual_error;
  if (has_errors) {
    refuse();
    usual_error = probe.errors().first;
    refuse();
  }
  probe.on_thread(ContextKind::main, [&] {
    if (has_errors) {
      probe.expect("error.first-code-kept"_rule, "the error that moved with the context",
                   is(probe.errors().first, usual_error));
    }
    probe.expect("any-log.read.complete"_rule, "the log on the context's new thread",
                 reads(check_every_read(probe, logged.object), logged.log));
  });
}

void pipeline_is_not_shared(Probe& probe, const Getter& getter) {
  const Rule& rule = "shared.pipeline.not-shared"_rule;
  const Object pipeline = failed_object(probe, getter).object;
  probe.call(gl::Finish);
  probe.in_context(ContextKind::sharing, [&] {
    expect_query_refused(probe, {rule, GL_INVALID_OPERATION}, pipeline);
    if (bad_name_is_specified(probe, getter)) {
      expect_read_refused(probe, {rule, GL_INVALID_VALUE}, pipeline);
    }
  });
}

/// Each context numbers its own pipelines, so two can have one name.
void pipelines_share_only_a_name(Probe& probe, const Getter& getter) {
  const auto create_from = [&](ContextKind context, int64_t least) {
    constexpr int kMostNames = 5000;
    probe.switch_context(context);
    for (int i = 0; i < kMostNames; ++i) {
      if (Object pipeline = create(probe, getter); pipeline.name.value >= least) return pipeline;
    }
    inconclusive("the names of pipelines do not rise");
  };
  Object own = create_from(ContextKind::main, create_from(ContextKind::sharing, 0).name.value + 1);
  rebuild(probe, own, Outcome::failure);
  const Logged logged{own, checked_log(probe, own)};
  const Int was_valid = status(probe, own);
  Object other = create_from(ContextKind::sharing, own.name.value);
  if (other.name.value != own.name.value) skip("needs contexts that give out the same names");
  const Rule& rule = "shared.pipeline.not-shared"_rule;
  probe.expect(rule, "the log of a new pipeline", reads(checked_log(probe, other), ""));
  rebuild(probe, other, Outcome::success);
  probe.switch_context(ContextKind::main);
  expect_same_log(probe, rule, logged, "after its namesake was validated");
  probe.expect(rule, "VALIDATE_STATUS", is(status(probe, own), was_valid));
}

/// One case covers shaders and programs, because creating a context is slow on some drivers.
void outlives_creator(Probe& probe, const Getter& getter) {
  const Rule& rule = "shared.log.outlives-creator"_rule;
  std::vector<Object> borrowed = {create(probe, getter), create(probe, other_getter(getter))};
  probe.call(gl::Finish);
  std::vector<Logged> orphans;
  probe.in_context(ContextKind::sharing, [&] {
    for (const Getter& any : all_getters()) {
      if (any.kind != Kind::pipeline && probe.has(any.need)) {
        orphans.push_back(failed_object(probe, any));
      }
    }
    // Nor does the context take with it what it only built, or only flagged.
    for (Object& object : borrowed) rebuild(probe, object, Outcome::failure);
    destroy(probe, borrowed.emplace_back(&getter, borrowed.back().parts.front()));
    for (const Object& object : borrowed) orphans.push_back({object, checked_log(probe, object)});
    probe.call(gl::Finish);
  });
  probe.destroy_context(ContextKind::sharing);
  check_every_read(probe, failed_object(probe, getter).object);
  probe.attributing_to(rule, [&] {
    for (const Logged& orphan : orphans) {
      expect_same_log(probe, rule, orphan, "after its context was destroyed");
    }
  });
}

/// One case for both kinds of object too. The new context has no objects, so every name is unknown.
void unshared_context_refuses(Probe& probe, const Getter& getter) {
  const std::array objects = {failed_object(probe, getter).object,
                              failed_object(probe, other_getter(getter)).object};
  probe.destroy_context(ContextKind::unshared);
  probe.in_context(ContextKind::unshared, [&] {
    for (const Object& object : objects) {
      expect_read_refused(probe, command_refusal(object), object);
      expect_query_refused(probe, command_refusal(object), object);
    }
  });
}

std::string unfinished_write(Probe& probe, const Getter& getter) {
  Object shader = built(probe, getter, Outcome::success);
  probe.call(gl::Finish);
  const std::string word = rebuild(probe, shader, Outcome::failure);
  Text log;
  probe.in_context(ContextKind::sharing,
                   [&] { log = get_log(probe, shader, Outputs(kBufferSize), kBufferSize).text; });
  return mentions(log, word).holds ? "the new log" : "not the new log";
}

}  // namespace

void add_shared_cases(Catalog& catalog) {
  const Rules rebind = {kAfterRebind, kAfterFinish};
  const Rules finish = {kAfterFinish};
  catalog.family("shared", shows_new_log)
      .add({
          {.description = {"rebound",
                           "Another context that binds the object again reads the new log.",
                           rebind,
                           kCompiled,
                           {need::shared_changes}},
           .where = Where::context,
           .rebind = true},
          {.description = {"rebound_on_thread",
                           "Another thread that binds the object again reads the new log.",
                           rebind,
                           kCompiled,
                           {need::shared_changes}},
           .where = Where::thread,
           .rebind = true},
          {.description = {"written_on_thread",
                           "A log written on another thread is seen after glFinish.",
                           rebind,
                           kCompiled,
                           {need::shared_changes}},
           .where = Where::thread,
           .rebind = true,
           .main_reads = true},
          {.description = {"finished", "Another context reads the new log after glFinish alone.",
                           finish, kCompiled},
           .where = Where::context,
           .rebind = false},
      });
  catalog.family("shared", records_answer)
      .add({
          {{"unfinished",
            "Another context reads before the writer has finished.",
            {"shared.log.unsynchronised"_rule},
            kShader},
           unfinished_write},
      });
  catalog.family("shared").add({
      {{"own_thread",
        "An object made on a second thread has a readable log there.",
        {"any-log.read.complete"_rule, kNegativeSize.rule}},
       works_on_another_thread},
      {{"moved_context",
        "A log is the same after its context moves to a second thread.",
        {"any-log.read.complete"_rule}},
       survives_move_to_another_thread},
      {{"not_shared",
        "A pipeline's name is refused in another context.",
        {"shared.pipeline.not-shared"_rule},
        kPipelines,
        {need::errors}},
       pipeline_is_not_shared},
      {{"same_name",
        "Two contexts' pipelines of one name each have their own log.",
        {"shared.pipeline.not-shared"_rule},
        kPipeline},
       pipelines_share_only_a_name},
      {{"outlives_creator",
        "Logs outlive the context that made their objects.",
        {"shared.log.outlives-creator"_rule},
        kShader,
        {need::shared_lifetime}},
       outlives_creator},
      {{"unshared",
        "The name of a shader or a program is refused outside its share group.",
        {"object.name.unknown"_rule},
        kShader,
        {need::errors}},
       unshared_context_refuses},
  });
}

}  // namespace infolog
