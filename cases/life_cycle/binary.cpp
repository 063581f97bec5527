// Loading a program binary counts as a link: it must update the log and the status.
#include "cases/checks/refusing.hpp"
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

constexpr const Rule& kUpdatesLog = "program-binary.load.updates-log"_rule;

Binary good_binary(Probe& probe, const Getter& getter) {
  return binary_of(probe, built(probe, getter, Outcome::success));
}

void load_sets_status(Probe& probe, const Getter& getter) {
  const Binary binary = good_binary(probe, getter);
  const Object program = built(probe, getter, Outcome::failure);
  load_binary(probe, program, binary);
  probe.expect(kUpdatesLog, "LINK_STATUS", is(status(probe, program), GL_TRUE));
  check_every_read(probe, program);
}

template <Binary (*make)(Probe&, const Getter&)>
void load_replaces_log(Probe& probe, const Getter& getter) {
  const Binary binary = make(probe, getter);
  const auto [program, before] = object_with_log(probe, getter);
  load_binary(probe, program, binary);
  expect_replaced(probe, kUpdatesLog, before, check_every_read(probe, program), [&] {
    const Object control = built(probe, getter, Outcome::success);
    load_binary(probe, control, binary);
    return checked_log(probe, control);
  });
}

Binary bad_binary(Probe& probe, const Getter& /*getter*/) { return junk_binary(probe); }

void junk_is_rejected(Probe& probe, const Getter& getter) {
  const Rule& rule = "program-binary.load.rejected"_rule;
  const Binary junk = junk_binary(probe);
  const Object program = built(probe, getter, Outcome::success);
  for (const Int& size : {junk.size, Int(1)}) {
    build(probe, program);
    probe.clear_errors();
    probe.attributing_crash_to(rule, [&] {
      load_binary(probe, program, {junk.format, junk.data, size});
    });
    probe.expect(rule, "the error from a failed load", none(probe.errors()));
    probe.expect(rule, "LINK_STATUS", is(status(probe, program), GL_FALSE));
    check_every_read(probe, program);
  }
}

void unknown_format_is_refused(Probe& probe, const Getter& getter) {
  const Object program = create(probe, getter);
  expect_refused(probe, {"program-binary.format.invalid-enum"_rule, GL_INVALID_ENUM}, [&] {
    load_binary(probe, program, {0xDEAD, probe.memory(64), 64});
  });
}

void link_replaces_load(Probe& probe, const Getter& getter) {
  Object program = built(probe, getter, Outcome::success);
  load_binary(probe, program, binary_of(probe, program));
  rebuild(probe, program, Outcome::failure);
  probe.expect("program-log.link.uncompiled-shader"_rule, "LINK_STATUS",
               is(status(probe, program), GL_FALSE));
}

constexpr gl::Need kRejectionRule{"OpenGL 4.1, OpenGL ES 3.0 or GL_ARB_get_program_binary",
                                  41,
                                  30,
                                  {"GL_ARB_get_program_binary"}};
constexpr gl::Need kFormatRule{"OpenGL 4.6 or OpenGL ES 3.2", 46, 32};

}  // namespace

void add_binary_cases(Catalog& catalog) {
  catalog.family("binary").add({
      {{"sets_status",
        "A good binary, loaded over a failed link, sets LINK_STATUS.",
        {kUpdatesLog},
        kProgram,
        {need::binaries}},
       load_sets_status},
      {{"replaces_log",
        "Loading a good binary replaces the earlier log.",
        {kUpdatesLog},
        kProgram,
        {need::binaries}},
       load_replaces_log<good_binary>},
      {{"then_link",
        "A link after a load is a link like any other.",
        {"program-log.link.uncompiled-shader"_rule},
        kProgram,
        {need::binaries}},
       link_replaces_load},
      {{"junk",
        "An invalid binary, loaded over a good link, fails without a GL error.",
        {"program-binary.load.rejected"_rule},
        kProgram,
        {kRejectionRule}},
       junk_is_rejected},
      {{"junk_replaces_log",
        "Loading an invalid binary replaces the earlier log.",
        {kUpdatesLog},
        kProgram,
        {kRejectionRule}},
       load_replaces_log<bad_binary>},
      {{"unknown_format",
        "A format that the driver does not list is INVALID_ENUM.",
        {"program-binary.format.invalid-enum"_rule},
        kProgram,
        {kFormatRule, need::errors}},
       unknown_format_is_refused},
  });

  const Needs spirv = {need::spirv};
  const Needs errors = {need::spirv, need::errors};
}

}  // namespace infolog
