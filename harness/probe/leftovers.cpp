#include "harness/probe/leftovers.hpp"

#include "harness/base/format.hpp"
#include "harness/script/effects.hpp"

namespace infolog {

void Leftovers::note(const Record& record, const std::vector<int64_t>& arguments, int64_t result) {
  // Any other context is destroyed afterwards.
  if (record.context > ContextKind::sharing) return;
  const Effect effect = effect_of(record.name);
  Calls& calls = calls_[record.context];
  const auto key = [](const Expr& name) {
    return format("object {}", (name.arguments.empty() ? name : name.arguments[0]).number);
  };
  switch (effect) {
    case Effect::create_pipeline:
      calls[key(record.arguments.at(1))] = {
          "glDeleteProgramPipelines" + std::string(suffix_of(record.name)), arguments};
      break;
    case Effect::create_shader:
    case Effect::create_program:
    case Effect::create_separable:
      calls_[ContextKind::main][key({Op::result, record.id})] = {
          record.name.ends_with("ObjectARB") ? "glDeleteObjectARB"
          : effect == Effect::create_shader  ? "glDeleteShader"
                                             : "glDeleteProgram",
          {result}};
      break;
    case Effect::delete_object:
      calls.erase(key(record.arguments.back()));
      calls_[ContextKind::main].erase(key(record.arguments.back()));
      break;
    case Effect::begin: calls["glEnd"] = {"glEnd", {}}; break;
    case Effect::new_list: calls["glEndList"] = {"glEndList", {}}; break;
    case Effect::begin_feedback:
      calls["glEndTransformFeedback"] = {"glEndTransformFeedback", {}};
      break;
    case Effect::end:
    case Effect::end_feedback:
    case Effect::end_list: calls.erase(record.name); break;
    case Effect::use_program: calls[record.name] = {record.name, {0}}; break;
    default:
      if (record.name == "glBindBuffer")
        calls[format("unbind {}", arguments[0])] = {record.name, {arguments[0], 0}};
  }
}

}  // namespace infolog
