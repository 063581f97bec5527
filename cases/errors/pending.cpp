// Calls made while an error is pending.
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void raise_invalid_enum(Probe& probe) { probe.call(gl::Enable, kNoSuchEnum); }

void expect_pending(Probe& probe, GLenum code) {
  probe.expect("error.first-code-kept"_rule, "the errors pending", includes(probe.errors(), code));
}

/// The pending error would hide an OUT_OF_MEMORY, so a call that writes nothing is tried once more.
Captured while_pending(Probe& probe, const std::function<Captured()>& call) {
  for (bool is_last = false;; is_last = true) {
    raise_invalid_enum(probe);
    Captured captured = call();
    expect_pending(probe, GL_INVALID_ENUM);
    if (is_last || captured.number().value != kUnwrittenInteger) return captured;
  }
}

template <Logged (*subject)(Probe&, const Getter&)>
void reads_while_error_is_pending(Probe& probe, const Getter& getter) {
  const auto [object, log] = subject(probe, getter);
  const Int length = query(probe, object, GL_INFO_LOG_LENGTH).number();
  for (const Int& size : {Int(0), Int(2), log.size() + 1}) {
    const Captured control = checked_read(probe, object, log, size);
    const Captured captured =
        while_pending(probe, [&] { return get_log(probe, object, Outputs(size), size); });
    const Rule& rule = "any-log.read.complete"_rule;
    probe.expect(rule, "the text while an error is pending", reads(captured.text, control.text));
    probe.expect(rule, "the length while an error is pending",
                 is(captured.number(), control.number()));
  }
  const Int again =
      while_pending(probe, [&] { return query(probe, object, GL_INFO_LOG_LENGTH); }).number();
  probe.expect("any-log.length.includes-nul"_rule, "INFO_LOG_LENGTH while an error is pending",
               is(again, length));
}

void keeps_the_earlier_error(Probe& probe, const Getter& getter) {
  const Object object = failed_object(probe, getter).object;
  const Object nothing = never_generated(object);
  for (const auto& [name, size] : {std::pair(&object, -1), std::pair(&nothing, kBufferSize)}) {
    if (name == &nothing && !bad_name_is_specified(probe, getter)) continue;
    raise_invalid_enum(probe);
    const Outputs outputs(kBufferSize);
    const Captured captured = get_log(probe, *name, outputs, size);
    expect_pending(probe, GL_INVALID_ENUM);
    expect_untouched(probe, "error.outputs-untouched"_rule, outputs, captured);
  }
  raise_invalid_enum(probe);
  query(probe, nothing, GL_INFO_LOG_LENGTH);
  expect_pending(probe, GL_INVALID_ENUM);
}

void keeps_its_own_error(Probe& probe, const Getter& getter) {
  const Object object = failed_object(probe, getter).object;
  if (!expect_read_refused(probe, kNegativeSize, object, -1))
    inconclusive("the read raises no error that could be kept");
  const Outputs outputs(kBufferSize);
  get_log(probe, object, outputs, -1);
  get_log(probe, object, outputs, kBufferSize);
  raise_invalid_enum(probe);
  expect_pending(probe, GL_INVALID_VALUE);
}

void builds_while_error_is_pending(Probe& probe, const Getter& getter) {
  Object object = create(probe, getter);
  arrange(probe, object, Outcome::failure, probe.unique_word());
  probe.clear_errors();
  raise_invalid_enum(probe);
  build(probe, object);
  expect_pending(probe, GL_INVALID_ENUM);
}

}  // namespace

void add_pending_cases(Catalog& catalog) {
  const Needs errors = {need::errors};

  const Rules kept = {"error.first-code-kept"_rule};
  catalog.family("pending").add({
      {{"valid_read",
        "Valid reads work while an error is pending, and leave it pending.",
        {kept[0], "any-log.length.includes-nul"_rule},
        kEvery,
        errors},
       reads_while_error_is_pending<failed_object>},
      {{"empty_read", "Reads of an empty log do not clear a pending error.", kept, kEvery, errors},
       reads_while_error_is_pending<object_with_empty_log>},
      {{"refused_read", "Refused reads do not replace a pending error.", kept, kEvery, errors},
       keeps_the_earlier_error},
      {{"own_error", "A refused read's error survives later calls.", kept, kEvery, errors},
       keeps_its_own_error},
      {{"build", "A failing build does not clear a pending error.", kept, kEvery, errors},
       builds_while_error_is_pending},
  });
}

}  // namespace infolog
