// INFO_LOG_LENGTH, and the entry points themselves.
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void agrees_with_log(Probe& probe, const Getter& getter) { object_with_log(probe, getter); }

void expect_new(Probe& probe, const Object& object) {
  const Rule& rule = "any-log.initial.empty"_rule;
  probe.expect(rule, "a new object's INFO_LOG_LENGTH",
               is(query(probe, object, GL_INFO_LOG_LENGTH).number(), 0));
  probe.expect(rule, "a new object's log", reads(checked_log(probe, object), ""));
}

void starts_at_zero(Probe& probe, const Getter& getter) {
  expect_new(probe, create(probe, getter));
}

void starts_at_zero_beside_another(Probe& probe, const Getter& getter) {
  object_with_log(probe, getter);
  starts_at_zero(probe, getter);
}

void starts_at_zero_in_a_reused_name(Probe& probe, const Getter& getter) {
  destroy(probe, object_with_log(probe, getter).object);
  starts_at_zero(probe, getter);
}

void is_zero_when_emptied(Probe& probe, const Getter& getter) {
  Object object = built(probe, getter, Outcome::failure);
  checked_log(probe, object);
  rebuild(probe, object, Outcome::success);
  if (!check_every_read(probe, object).empty()) {
    inconclusive("success leaves text, so no build empties the log");
  }
}

void is_the_same_as_a_float(Probe& probe, const Getter& getter) {
  for (const Logged& logged :
       {object_with_empty_log(probe, getter), object_with_log(probe, getter)}) {
    const Int expected = query(probe, logged.object, GL_INFO_LOG_LENGTH).number();
    const Captured captured = query_float_length(probe, logged.object);
    const Rule& rule = "arb-log.either-kind"_rule;
    probe.expect(rule, "the error from the float query", none(probe.errors()));
    probe.expect(rule, "the length as a float", is(from_float(captured.number()), expected));
    expect_in_bounds(probe, "any-log.truncation.no-overrun"_rule, captured);
  }
}

void has_entry_points(Probe& probe, const Getter& getter) {
  const auto expect_all = [&](const auto&... functions) {
    (probe.expect("entry-point.exists"_rule, format("addresses for {}", functions.name),
                  is(probe.has_entry_point(functions), 1)),
     ...);
  };
  const Commands& commands = getter.commands;
  expect_all(getter.log, getter.query, gl::GetError, commands.create_shader,
             commands.create_program, commands.source, commands.compile, commands.link,
             commands.validate, commands.use, commands.attach, commands.detach,
             commands.delete_shader, commands.delete_program);

  // A dispatcher such as glvnd has an address for any name, with a stub behind it if need be. A
  // real getter does something: it answers a valid call, or refuses a negative size.
  const Object object = create(probe, getter);
  const Outputs outputs(kBufferSize);
  const Captured answer = get_log(probe, object, outputs, kBufferSize);
  if (answer.changed().value != 0 || answer.number().value != kUnwrittenInteger) return;
  probe.require(need::errors);
  probe.clear_errors();
  get_log(probe, object, outputs, -1);
  probe.expect("entry-point.exists"_rule, "the error from a getter that also writes nothing",
               is_not(probe.errors().first, GL_NO_ERROR));
}

}  // namespace

void add_length_cases(Catalog& catalog) {
  const Rules initial = {"any-log.initial.empty"_rule};
  catalog.family("length").add({
      {{"entry_points",
        "The getter, its length query and the commands that make its objects exist.",
        {"entry-point.exists"_rule}},
       has_entry_points},
      {{"agrees",
        "INFO_LOG_LENGTH is the size of the text plus its terminator.",
        {"any-log.length.includes-nul"_rule}},
       agrees_with_log},
      {{"new", "A new object's log is empty, and its length 0.", initial}, starts_at_zero},
      {{"new_beside_failed", "A new object's log is empty while another object has one.", initial},
       starts_at_zero_beside_another},
      {{"new_after_deleted", "A new object's log is empty after one with a log was deleted.",
        initial},
       starts_at_zero_in_a_reused_name},
      {{"emptied",
        "INFO_LOG_LENGTH is 0 once a good build has emptied the log.",
        {"any-log.length.empty-zero"_rule, "any-log.length.empty-zero-legacy"_rule,
         "any-log.empty.nul-written"_rule, "any-log.bufsize-zero.length-zero"_rule}},
       is_zero_when_emptied},
      {{"as_float",
        "The float query gives the same length as the integer one.",
        {"arb-log.either-kind"_rule},
        kArb},
       is_the_same_as_a_float},
  });
}

}  // namespace infolog
