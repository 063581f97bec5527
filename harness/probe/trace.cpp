#include "harness/probe/trace.hpp"

#include "harness/base/format.hpp"

namespace infolog {

std::string Trace::variable(std::string_view type, std::string_view stem, std::string_view suffix) {
  std::string name = std::string(stem) + std::to_string(++variables_);
  if (as_program_) statement(format("static {} {}{};", type, name, suffix));
  return name;
}

void Trace::append(std::string& code, const Int& argument, bool may_be_enum) {
  if (code.back() != '(') code += ", ";
  const std::string_view name = may_be_enum && argument.code.empty()
                                    ? gl::enum_name(static_cast<GLenum>(argument.value))
                                    : "";
  code += name.empty() ? argument.spelled() : name;
}

void Trace::append(std::string& code, const Pointer& argument, bool /*may_be_enum*/) {
  if (code.back() != '(') code += ", ";
  code += argument.code;
}

void Trace::declare(const std::string& name, const std::string& result,
                    const std::vector<std::string>& parameters) {
  if (!declared_.insert(name).second) return;
  statement(format("#define {0} (({1} (*)({2}))entry(\"{0}\"))", name, result,
                   parameters.empty() ? "void" : join(parameters, ", ")));
}

}  // namespace infolog
