// Names that are no object, or the wrong kind of object, given to the getter.
#include "cases/checks/refusing.hpp"
#include "cases/errors/bad_names.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void getter_refuses(Probe& probe, const Getter& getter, const NameRow& row) {
  beside_live_object(probe, getter, row.name, [&](const Object& bad) {
    const bool other_kind = is_other_kind(row.name);

    // A driver may return early for a buffer with no room, before it has looked at the name.
    for (const int size : {kBufferSize, 1, 0}) {
      for (const Length length : {Length::wanted, Length::null}) {
        if (!bad_name_is_specified(probe, getter)) continue;
        expect_read_refused(probe, other_kind ? kWrongKind : read_refusal(bad), bad, size, length);
      }
    }
    expect_query_refused(probe, other_kind ? kWrongKind : command_refusal(bad), bad);
  });
}

/// ARB_shader_objects says INVALID_VALUE for any bad handle, but INVALID_OPERATION for this getter.
void records_handle_error(Probe& probe, const Getter& getter, const NameRow& row) {
  const Object bad = bad_name(probe, create(probe, getter), row.name);
  probe.clear_errors();
  get_log(probe, bad, Outputs(kBufferSize), kBufferSize);
  probe.note(row.description.rules.front(), row.description.about,
             error_names(probe.errors().mask));
}

void float_query_refuses(Probe& probe, const Getter& getter, const NameRow& row) {
  const Object bad = bad_name(probe, create(probe, getter), row.name);
  expect_capture_refused(probe, command_refusal(bad), Outputs(0),
                         [&] { return query_float_length(probe, bad); });
}

void serves_many_objects(Probe& probe, const Getter& getter) {
  // Enough to outgrow a table that is indexed by one byte of the name, or a pool of 64 logs.
  const Logged first = object_with_log(probe, getter);
  for (int i = 0; i < 255; ++i) {
    i % 4 == 0 || i < 8 ? built(probe, getter, Outcome::failure) : create(probe, getter);
  }
  object_with_empty_log(probe, getter);
  object_with_log(probe, getter);
  expect_same_log(probe, "shader-log.compile.per-object"_rule, first,
                  "once there are hundreds of objects");
}

}  // namespace

void add_name_cases(Catalog& catalog) {
  const Rule& pipeline_query = "pipeline-iv.name.invalid-operation"_rule;
  const Rule& rejected = "arb-log.handle.rejected"_rule;
  const Needs errors = {need::errors};
  std::vector<NameRow> reads;
  for (const auto& [name, about, value, rule, on] : kBadNames) {
    reads.push_back({{name,
                      format("{} is refused by the getter and its length query.", about),
                      {rule, "pipeline-log.name.invalid-value"_rule, pipeline_query, rejected,
                       "error.outputs-untouched"_rule, "error.state-untouched"_rule},
                      on,
                      errors},
                     value});
  }
  catalog.family("name", getter_refuses).add(reads);
  const Rules code = {"arb-log.handle.invalid-value"_rule};
  catalog.family("name", records_handle_error)
      .add({
          {{"zero_code", "Which error handle 0 raises.", code, kArbShader, errors}, BadName::zero},
          {{"never_generated_code", "Which error an unknown handle raises.", code, kArbShader,
            errors},
           BadName::never_generated},
      });
  catalog.family("name", float_query_refuses)
      .add({
          {{"float_query",
            "The float query refuses an unknown handle, and writes nothing.",
            {rejected, "error.outputs-untouched"_rule},
            kArbShader,
            errors},
           BadName::never_generated},
      });
  catalog.family("name").add({
      {{"hundreds",
        "A log is unchanged after hundreds of objects are created.",
        {"shader-log.compile.per-object"_rule}},
       serves_many_objects},
  });
}

}  // namespace infolog
