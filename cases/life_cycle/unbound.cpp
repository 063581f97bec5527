// Pipeline names that were generated but never bound.
#include "cases/checks/compiling.hpp"
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

template <bool by_validation>
void first_use_creates_pipeline(Probe& probe, const Getter& getter) {
  check_every_read(probe, create(probe, getter));
  const Rule& rule = "pipeline-iv.name.never-bound"_rule;
  probe.attributing_to(rule, [&] {
    const Object pipeline = reserve_pipeline(probe, getter);
    probe.clear_errors();
    if (by_validation) {
      validate(probe, pipeline);
    } else {
      probe.expect(rule, "INFO_LOG_LENGTH",
                   is(query(probe, pipeline, GL_INFO_LOG_LENGTH).number(), 0));
    }
    probe.expect(rule, "the error from the first use", none(probe.errors()));
    const Outputs outputs(kBufferSize);
    get_log(probe, pipeline, outputs, kBufferSize);
    probe.expect(rule, "the error from reading the log", none(probe.errors()));
    check_every_read(probe, pipeline);
  });
}

/// The driver may raise an error and write nothing, or return an empty log. It may not mix the two.
template <Length length>
void reads_unbound_name(Probe& probe, const Getter& getter) {
  const Object pipeline = reserve_pipeline(probe, getter);
  probe.clear_errors();
  const Outputs outputs(kBufferSize);
  const Rule& rule =
      length == Length::null ? "any-log.read.null-length"_rule : "any-log.empty.nul-written"_rule;
  const Captured captured = probe.attributing_crash_to(
      rule, [&] { return get_log(probe, pipeline, outputs, kBufferSize, length); });
  const Errors errors = probe.errors();
  if (errors.any()) {
    expect_untouched(probe, "error.outputs-untouched"_rule, outputs, captured);
  } else if (bad_name_is_specified(probe, getter)) {
    probe.expect(rule, "the text returned", reads(captured.text, ""));
    if (length == Length::wanted)
      probe.expect(rule, "the length returned", is(captured.number(), 0));
  }
  probe.note("pipeline-log.name.never-bound"_rule, "reading a name that was never bound",
             errors.any() ? error_names(errors.mask) : "an empty log");
}

}  // namespace

void add_unbound_cases(Catalog& catalog) {
  const Needs pipelines = {need::pipelines};
  const Needs errors = {need::pipelines, need::errors};

  const Rules creates = {"pipeline-iv.name.never-bound"_rule};
  const Rule& open = "pipeline-log.name.never-bound"_rule;
  catalog.family("unbound").add({
      {{"queried", "A query makes a generated name a pipeline.", creates, kPipelines},
       first_use_creates_pipeline<false>},
      {{"validated", "A validation makes a generated name a pipeline.", creates, kPipelines},
       first_use_creates_pipeline<true>},
      {{"read",
        "A read of a generated name is refused, or gives an empty log.",
        {"any-log.empty.nul-written"_rule, open},
        kPipelines,
        {need::errors}},
       reads_unbound_name<Length::wanted>},
      {{"read_null_length",
        "A read of a generated name with NULL for length is refused, or gives an empty log.",
        {"any-log.read.null-length"_rule, open},
        kPipelines,
        {need::errors}},
       reads_unbound_name<Length::null>},
  });
}

}  // namespace infolog
