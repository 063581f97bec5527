// Names that are no object, or the wrong kind of object, given to each command.
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

enum class Name {
  zero,
  never_generated,
  all_ones,
  high_bits,
  deleted,
  other_kind,
  other_kind_failed,
  other_kind_flagged
};

bool is_other_kind(Name name) { return name >= Name::other_kind; }

/// Names are reused, so nothing may be created between this and the call that it is for.
Object bad_name(Probe& probe, const Object& live, Name name) {
  const Getter& getter = *live.getter;
  if (is_other_kind(name)) {
    Object other = create(probe, other_getter(getter));
    const bool is_flagged = name == Name::other_kind_flagged;
    if (is_flagged && other.kind() == Kind::program) {
      rebuild(probe, other, Outcome::success);
      use(probe, other);
    } else if (name != Name::other_kind) {
      rebuild(probe, other, Outcome::failure);
      if (is_flagged) link(probe, getter, {other});
    }
    if (is_flagged) destroy(probe, other);
    return live.renamed(other.name);
  }
  switch (name) {
    case Name::never_generated: return never_generated(live);
    case Name::all_ones: return live.renamed(0xFFFFFFFF);
    case Name::high_bits: return live.renamed(live.name + 0x1000000);
    case Name::deleted: {
      // It was the last object read, which a driver may remember.
      Object doomed = failed_object(probe, getter).object;
      destroy(probe, doomed);
      return doomed;
    }
    default: return live.renamed(0);
  }
}

struct Row {
  Head head;
  Name name;
};

/// Runs `calls` on the bad name while a live object, which is also in use, stands by.
void beside_live_object(Probe& probe, const Getter& getter, Name name,
                        const std::function<void(const Object&)>& calls) {
  Object live = create(probe, getter);
  // Zero must not be taken to mean the current program or pipeline.
  if (name == Name::zero && getter.kind != Kind::shader) {
    if (getter.kind == Kind::program) rebuild(probe, live, Outcome::success);
    use(probe, live);
  }
  rebuild(probe, live, Outcome::failure);
  const Logged before{live, whole_log(probe, live)};
  const Object bad = bad_name(probe, live, name);
  std::optional<Logged> other;
  if (is_other_kind(name)) {
    const Object rightly{&other_getter(getter), bad.name};
    other = {rightly, whole_log(probe, rightly)};
  }
  calls(bad);
  if (other) {
    expect_same_log(probe, "error.state-untouched"_rule, *other, "of the object that was refused");
  }
  expect_same_log(probe, "error.state-untouched"_rule, before,
                  "of another object after a refused call");
}

void getter_refuses(Probe& probe, const Getter& getter, const Row& row) {
  beside_live_object(probe, getter, row.name, [&](const Object& bad) {
    const bool other_kind = is_other_kind(row.name);

    // A driver may return early for a buffer with no room, before it has looked at the name.
    for (const int size : {kRoom, 1, 0}) {
      for (const Length length : {Length::wanted, Length::null}) {
        if (!bad_name_is_specified(probe, getter)) continue;
        expect_read_refused(probe, other_kind ? kWrongKind : read_refusal(bad), bad, size, length);
      }
    }
    expect_query_refused(probe, other_kind ? kWrongKind : command_refusal(bad), bad);
  });
}

void commands_refuse(Probe& probe, const Getter& getter, const Row& row) {
  beside_live_object(probe, getter, row.name, [&](const Object& bad) {
    const Refusal usual = is_other_kind(row.name) ? kWrongKind : command_refusal(bad);
    const Refusal either{usual.rule, {GL_INVALID_VALUE, GL_INVALID_OPERATION}};
    // ES 2.0 contradicts itself on linking a shader, as do the texts on program binaries.
    const bool is_disputed = is_other_kind(row.name) && getter.kind == Kind::program &&
                             probe.context().es && probe.context().version < 30;
    expect_refused(probe, is_disputed ? either : usual, [&] { build(probe, bad); });
    if (getter.kind == Kind::program) {
      expect_refused(probe, usual, [&] { validate(probe, bad); });
      if (const std::optional<Int> format = binary_format(probe)) {
        expect_refused(probe, either, [&] {
          load_binary(probe, bad, {*format, probe.memory(64), 64});
        });
      }
    } else if (getter.kind == Kind::shader && probe.has(need::spirv)) {
      expect_refused(probe, usual, [&] { load_spirv(probe, bad); });
      expect_refused(probe, usual, [&] { specialize(probe, bad, "main"); });
    }
  });
}

void is_no_shader(Probe& probe, const Getter& getter, const Row& row) {
  const Object bad = bad_name(probe, create(probe, getter), row.name);
  probe.forget_errors();
  const Rule& rule = "is-shader.other"_rule;
  probe.expect(rule, "glIsShader", is(exists(probe, bad), GL_FALSE));
  probe.expect(rule, "the error from glIsShader", none(probe.errors()));
}

void is_shader_in_every_state(Probe& probe, const Getter& getter) {
  Object shader = create(probe, getter);
  const auto expect_live = [&] {
    probe.expect("is-shader.live"_rule, "glIsShader", is(exists(probe, shader), GL_TRUE));
  };
  expect_live();
  for (const Outcome outcome : {Outcome::failure, Outcome::success}) {
    rebuild(probe, shader, outcome);
    expect_live();
  }
}

/// The extension's rule for handles names one code, and the getter's own paragraph the other.
void records_handle_error(Probe& probe, const Getter& getter, const Row& row) {
  const Object bad = bad_name(probe, create(probe, getter), row.name);
  probe.forget_errors();
  fetch(probe, bad, Outputs(kRoom), kRoom);
  probe.note(row.head.rules.front(), row.head.about, error_names(probe.errors().mask));
}

void float_query_refuses(Probe& probe, const Getter& getter, const Row& row) {
  const Object bad = bad_name(probe, create(probe, getter), row.name);
  expect_capture_refused(probe, command_refusal(bad), Outputs(0),
                         [&] { return ask_float_length(probe, bad); });
}

void serves_many_objects(Probe& probe, const Getter& getter) {
  // Enough to outgrow a table that is indexed by one byte of the name, or a pool of 64 logs.
  const Logged first = with_log(probe, getter);
  for (int i = 0; i < 255; ++i) {
    i % 4 == 0 || i < 8 ? built(probe, getter, Outcome::failure) : create(probe, getter);
  }
  without_log(probe, getter);
  with_log(probe, getter);
  expect_same_log(probe, "shader-log.compile.per-object"_rule, first,
                  "once there are hundreds of objects");
}

}  // namespace

void add_name_cases(Catalog& catalog) {
  const Rule& unknown = "object.name.unknown"_rule;
  const struct {
    const char* name;
    const char* about;
    Name value;
    const Rule& rule;
    unsigned on;
  } names[] = {
      {"zero", "Name 0", Name::zero, "object.name.zero"_rule, kEvery},
      {"never_generated", "A name that was never generated", Name::never_generated, unknown,
       kEvery},
      {"all_ones", "The largest name there is", Name::all_ones, unknown, kEvery},
      {"high_bits", "A live name with a high bit added", Name::high_bits, unknown, kEvery},
      {"deleted", "The name of a deleted object", Name::deleted, unknown, kEvery},
      {"other_kind", "A new object of the other kind", Name::other_kind, kWrongKind.rule, kCore},
      {"other_kind_failed", "An object of the other kind that has a log", Name::other_kind_failed,
       kWrongKind.rule, kCore},
      {"other_kind_flagged", "An object of the other kind that is flagged for deletion",
       Name::other_kind_flagged, kWrongKind.rule, kCore},
  };
  const Rule& pipeline_query = "pipeline-iv.name.invalid-operation"_rule;
  const Rule& rejected = "arb-log.handle.rejected"_rule;
  const Needs errors = {need::errors};
  std::vector<Row> reads;
  std::vector<Row> commands;
  std::vector<Row> is_shader;
  for (const auto& [name, about, value, rule, on] : names) {
    reads.push_back({{name,
                      format("{}, given to the getter and its length query.", about),
                      {rule, "pipeline-log.name.invalid-value"_rule, pipeline_query, rejected,
                       "error.outputs-untouched"_rule},
                      on,
                      errors},
                     value});
    commands.push_back({{name,
                         format("{}, given to each command that writes a log.", about),
                         {rule, pipeline_query, "error.state-untouched"_rule},
                         on & (kCore | kPipeline),
                         errors},
                        value});
    is_shader.push_back(
        {{name, format("{} is no shader.", about), {"is-shader.other"_rule}, on & kShader}, value});
  }
  catalog.family("name", getter_refuses).add(reads);
  const Rules code = {"arb-log.handle.invalid-value"_rule};
  catalog.family("name", records_handle_error)
      .add({
          {{"zero_code", "Which error handle 0 raises.", code, kArbShader, errors}, Name::zero},
          {{"never_generated_code", "Which error an unknown handle raises.", code, kArbShader,
            errors},
           Name::never_generated},
      });
  catalog.family("name", float_query_refuses)
      .add({
          {{"float_query",
            "An unknown handle, given to the float query.",
            {rejected, "error.outputs-untouched"_rule},
            kArbShader,
            errors},
           Name::never_generated},
      });
  catalog.family("name").add({
      {{"hundreds", "Hundreds of objects at once.", {"shader-log.compile.per-object"_rule}},
       serves_many_objects},
  });
  catalog.family("command", commands_refuse).add(commands);
  catalog.family("is_shader")
      .add({
          {{"live", "A new, a failed and a compiled shader.", {"is-shader.live"_rule}, kShader},
           is_shader_in_every_state},
      });
  catalog.family("is_shader", is_no_shader).add(is_shader);
}

}  // namespace infolog
