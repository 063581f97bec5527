// Bad sizes and bad parameter names, and errors that meet other errors.
#include <climits>

#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

constexpr GLenum kNoSuchEnum = 0xDEAD;

struct Negative {
  Head head;
  std::vector<int> sizes;
  Logged (*subject)(Probe&, const Getter&) = failed_object;
  Length length = Length::wanted;
};

void refuses_negative_size(Probe& probe, const Getter& getter, const Negative& row) {
  const Logged logged = row.subject(probe, getter);
  const Int before = status(probe, logged.object);
  for (const int size : row.sizes) {
    expect_read_refused(probe, kNegativeSize, logged.object, size, row.length);
  }
  const Rule& rule = "error.state-untouched"_rule;
  expect_same_log(probe, rule, logged, "after a refused read");
  probe.expect(rule, "the status after a refused read", is(status(probe, logged.object), before));
}

void refuses_unknown_parameter(Probe& probe, const Getter& getter) {
  const Logged logged = failed_object(probe, getter);
  std::vector<GLenum> names = {kNoSuchEnum, 0, GL_INFO_LOG_LENGTH + 0x10000};
  // The extension knows both statuses in its one query, and has another error for the wrong one.
  if (!getter.is_arb()) {
    if (getter.kind != Kind::shader) {
      names.insert(names.end(), {GL_COMPILE_STATUS, GL_SHADER_SOURCE_LENGTH});
    }
    if (getter.kind != Kind::program) {
      names.insert(names.end(), {GL_LINK_STATUS, GL_ATTACHED_SHADERS});
    }
    names.push_back(getter.kind == Kind::pipeline ? GL_DELETE_STATUS : GL_ACTIVE_PROGRAM);
    if (getter.kind == Kind::shader) names.push_back(GL_VALIDATE_STATUS);
  }
  for (const GLenum name : names) {
    expect_query_refused(probe, {"object.query.bad-pname"_rule, GL_INVALID_ENUM}, logged.object,
                         name);
  }
  expect_same_log(probe, "error.state-untouched"_rule, logged, "after a refused query");
}

void picks_a_fitting_code(Probe& probe, const Getter& getter) {
  const Rule& rule = "error.multiple.any-applicable"_rule;
  const Object nothing{&getter, kFarName};
  if (bad_name_is_specified(probe, getter)) {
    expect_read_refused(probe, {rule, read_refusal(nothing).codes}, nothing, -1);
  }
  Codes either = command_refusal(nothing).codes;
  either.mask |= error_bit(GL_INVALID_ENUM);
  expect_query_refused(probe, {rule, either}, nothing, kNoSuchEnum);
  if ((getter.id & kCore) == 0) return;
  const Object other = create(probe, other_getter(getter));
  expect_read_refused(probe, {rule, {GL_INVALID_VALUE, GL_INVALID_OPERATION}},
                      nothing.renamed(other.name), -1);
}

void raise_invalid_enum(Probe& probe) { probe.call(gl::Enable, kNoSuchEnum); }

void expect_pending(Probe& probe, Codes codes) {
  probe.expect("error.first-code-kept"_rule, "the errors pending", includes(probe.errors(), codes));
}

template <Logged (*subject)(Probe&, const Getter&)>
void reads_while_error_is_pending(Probe& probe, const Getter& getter) {
  const auto [object, log] = subject(probe, getter);
  const Int length = ask(probe, object, GL_INFO_LOG_LENGTH).number();
  for (const Int& size : {Int(0), Int(2), log.size() + 1}) {
    const Reply control = read(probe, object, log, size);
    raise_invalid_enum(probe);
    const Outputs outputs(size);
    const Reply reply = fetch(probe, object, outputs, size);
    expect_pending(probe, GL_INVALID_ENUM);
    const Rule& rule = "any-log.read.complete"_rule;
    probe.expect(rule, "the text while an error is pending", reads(reply.text, control.text));
    probe.expect(rule, "the length while an error is pending",
                 is(reply.number(), control.number()));
  }
  raise_invalid_enum(probe);
  const Int again = ask(probe, object, GL_INFO_LOG_LENGTH).number();
  expect_pending(probe, GL_INVALID_ENUM);
  probe.expect("any-log.length.includes-nul"_rule, "INFO_LOG_LENGTH while an error is pending",
               is(again, length));
}

void keeps_the_earlier_error(Probe& probe, const Getter& getter) {
  const Object object = failed_object(probe, getter).object;
  const Object nothing = never_generated(object);
  for (const auto& [name, size] : {std::pair(&object, -1), std::pair(&nothing, kRoom)}) {
    if (name == &nothing && !bad_name_is_specified(probe, getter)) continue;
    raise_invalid_enum(probe);
    const Outputs outputs(kRoom);
    const Reply reply = fetch(probe, *name, outputs, size);
    expect_pending(probe, GL_INVALID_ENUM);
    expect_untouched(probe, "error.outputs-untouched"_rule, outputs, reply);
  }
  raise_invalid_enum(probe);
  ask(probe, nothing, GL_INFO_LOG_LENGTH);
  expect_pending(probe, GL_INVALID_ENUM);
}

void keeps_its_own_error(Probe& probe, const Getter& getter) {
  const Object object = failed_object(probe, getter).object;
  if (!expect_read_refused(probe, kNegativeSize, object, -1))
    inconclusive("the read raises no error that could be kept");
  const Outputs outputs(kRoom);
  fetch(probe, object, outputs, -1);
  fetch(probe, object, outputs, kRoom);
  raise_invalid_enum(probe);
  expect_pending(probe, GL_INVALID_VALUE);
}

void builds_while_error_is_pending(Probe& probe, const Getter& getter) {
  Object object = create(probe, getter);
  arrange(probe, object, Outcome::failure, probe.unique_word());
  probe.forget_errors();
  raise_invalid_enum(probe);
  build(probe, object);
  expect_pending(probe, GL_INVALID_ENUM);
}

}  // namespace

void add_error_cases(Catalog& catalog) {
  const Needs errors = {need::errors};
  const Rules negative = {kNegativeSize.rule, "error.outputs-untouched"_rule,
                          "error.state-untouched"_rule};
  catalog.family("errors", refuses_negative_size)
      .add({
          {{"negative_size", "bufSize -1.", negative, kEvery, errors}, {-1}},
          {{"int_min_size", "bufSize INT_MIN.", negative, kEvery, errors}, {INT_MIN}},
          {{"other_negative_sizes", "Negative sizes, some of them positive in a narrower type.",
            negative, kEvery, errors},
           {-2, -100, -256 + 16, -65536, -65536 + 64, INT_MIN + 64}},
          {{"negative_size_empty_log", "A negative bufSize, with nothing to copy.", negative,
            kEvery, errors},
           {-1, INT_MIN},
           without_log},
          {{"negative_size_null_length", "A negative bufSize, with no length wanted.", negative,
            kEvery, errors},
           {-1, INT_MIN},
           failed_object,
           Length::null},
      });
  catalog.family("errors").add({
      {{"unknown_parameter",
        "The length query's function, asked for something it does not have.",
        {"object.query.bad-pname"_rule, "error.outputs-untouched"_rule},
        kEvery,
        errors},
       refuses_unknown_parameter},
      {{"two_at_once",
        "A bad name together with a bad size or parameter.",
        {"error.multiple.any-applicable"_rule},
        kEvery,
        errors},
       picks_a_fitting_code},
  });

  const Rules kept = {"error.first-code-kept"_rule};
  catalog.family("pending").add({
      {{"valid_read", "Valid reads while an error is pending.", kept, kEvery, errors},
       reads_while_error_is_pending<failed_object>},
      {{"empty_read", "Reads of an empty log while an error is pending.", kept, kEvery, errors},
       reads_while_error_is_pending<without_log>},
      {{"refused_read", "Refused reads while an error is pending.", kept, kEvery, errors},
       keeps_the_earlier_error},
      {{"own_error", "A refused read, then other calls.", kept, kEvery, errors},
       keeps_its_own_error},
      {{"build", "A failing build while an error is pending.", kept, kEvery, errors},
       builds_while_error_is_pending},
  });
}

}  // namespace infolog
