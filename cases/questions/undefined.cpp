// Calls whose behaviour is undefined. The outcome is only recorded, even if it is a crash.
#include "cases/checks/asking.hpp"
#include "cases/checks/refusing.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

constexpr const char* kCrash = "a crash";

template <int size>
std::string null_buffer(Probe& probe, const Getter& getter) {
  const Object object = built(probe, getter, Outcome::failure);
  probe.clear_errors();
  const Outputs outputs(0);
  const auto call = [&] {
    probe.capture(outputs, getter.log, object.name, size, outputs.number(), nullptr);
  };
  return probe.survives(call) ? error_names(probe.errors().mask) : kCrash;
}

std::string read_unjudged(Probe& probe, const Object& object) {
  const Outputs outputs(kBufferSize);
  bool wrote = false;
  const auto call = [&] {
    wrote = get_log(probe, object, outputs, kBufferSize).changed().value > 0;
  };
  if (!probe.survives(call)) return kCrash;
  return wrote ? "the buffer is written" : "the buffer is left alone";
}

std::string no_context(Probe& probe, const Getter& getter) {
  const Object object = built(probe, getter, Outcome::failure);
  std::string answer;
  probe.without_context([&] { answer = read_unjudged(probe, object); });
  return answer;
}

std::string bad_name_without_errors(Probe& probe, const Getter& getter) {
  std::string answer;
  probe.in_context(ContextKind::no_error, [&] {
    answer = read_unjudged(probe, {&getter, kFarName});
  });
  return answer;
}

std::string early_pipeline_name(Probe& probe, const Getter& getter) {
  if (bad_name_is_specified(probe, getter)) {
    skip("needs pipelines from before OpenGL 4.3 or OpenGL ES 3.1");
  }
  const std::string answer = read_unjudged(probe, {&getter, kFarName});
  return answer == kCrash ? answer : error_names(probe.errors().mask);
}

}  // namespace

void add_undefined_cases(Catalog& catalog) {
  catalog.family(Catalog::kUndefined, records_answer)
      .add({
          {{"null_buffer_zero",
            "A NULL buffer with bufSize 0.",
            {"any-log.null-buffer.size-zero"_rule}},
           null_buffer<0>},
          {{"no_context",
            "A read with no current context.",
            {"context.none-current"_rule},
            kShader},
           no_context},
          {{"early_name",
            "An unknown name, where no error is specified.",
            {"pipeline-log.name.invalid-legacy"_rule},
            kPipelines},
           early_pipeline_name},
          {{"no_error_bad_name",
            "An unknown name in a no-error context.",
            {"no-error.invalid-calls"_rule},
            kCore,
            {need::no_error_mode}},
           bad_name_without_errors},
          {{"null_buffer",
            "A NULL buffer with bufSize 64.",
            {"any-log.null-buffer.size-positive"_rule}},
           null_buffer<64>},
      });
}

}  // namespace infolog
