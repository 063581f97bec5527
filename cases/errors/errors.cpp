// Negative sizes and unknown parameter names.
#include <climits>
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

struct Negative {
  Description description;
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
  // ARB_shader_objects has one query for both kinds, and another error for the wrong status.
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

}  // namespace

void add_errors_cases(Catalog& catalog) {
  const Needs errors = {need::errors};
  const Rules negative = {kNegativeSize.rule, "error.outputs-untouched"_rule,
                          "error.state-untouched"_rule};
  catalog.family("errors", refuses_negative_size)
      .add({
          {{"negative_size", "bufSize -1 is INVALID_VALUE, and changes nothing.", negative, kEvery,
            errors},
           {-1}},
          {{"int_min_size", "bufSize INT_MIN is INVALID_VALUE, and changes nothing.", negative,
            kEvery, errors},
           {INT_MIN}},
          {{"other_negative_sizes",
            "Negative sizes are INVALID_VALUE, even if positive in a narrower type.", negative,
            kEvery, errors},
           {-2, -100, -256 + 16, -65536, -65536 + 64, INT_MIN + 64}},
          {.description = {"negative_size_empty_log",
                           "A negative bufSize is INVALID_VALUE for an empty log too.", negative,
                           kEvery, errors},
           .sizes = {-1, INT_MIN},
           .subject = object_with_empty_log},
          {.description = {"negative_size_null_length",
                           "A negative bufSize is INVALID_VALUE with NULL for length.", negative,
                           kEvery, errors},
           .sizes = {-1, INT_MIN},
           .subject = failed_object,
           .length = Length::null},
      });
  catalog.family("errors").add({
      {{"unknown_parameter",
        "An object query with an unknown pname is INVALID_ENUM.",
        {"object.query.bad-pname"_rule, "error.outputs-untouched"_rule},
        kEvery,
        errors},
       refuses_unknown_parameter},
      {{"two_at_once",
        "A bad name with a bad size or parameter raises the error for either.",
        {"error.multiple.any-applicable"_rule},
        kEvery,
        errors},
       picks_a_fitting_code},
  });
}

}  // namespace infolog
