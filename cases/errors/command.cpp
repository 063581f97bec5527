// The same bad names, given to the commands that write a log.
#include "cases/checks/refusing.hpp"
#include "cases/errors/bad_names.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void commands_refuse(Probe& probe, const Getter& getter, const NameRow& row) {
  beside_live_object(probe, getter, row.name, [&](const Object& bad) {
    const Refusal usual = is_other_kind(row.name) ? kWrongKind : command_refusal(bad);
    const Refusal either{usual.rule, {GL_INVALID_VALUE, GL_INVALID_OPERATION}};
    // ES 2.0 contradicts itself on linking a shader, as do the texts on program binaries.
    const bool is_disputed = is_other_kind(row.name) && getter.kind == Kind::program &&
                             probe.context().es && probe.context().version < 30;
    expect_refused(probe, is_disputed ? either : usual, [&] { build(probe, bad); });
    if (getter.kind == Kind::program) {
      expect_refused(probe, usual, [&] { validate(probe, bad); });
      if (const std::optional<Int> format = binary_format(probe)) {
        expect_refused(probe, either, [&] {
          load_binary(probe, bad, {*format, probe.memory(64), 64});
        });
      }
    } else if (getter.kind == Kind::shader && probe.has(need::spirv)) {
      expect_refused(probe, usual, [&] { load_spirv(probe, bad); });
      expect_refused(probe, usual, [&] { specialize(probe, bad, "main"); });
    }
  });
}

}  // namespace

void add_command_cases(Catalog& catalog) {
  const Rule& pipeline_query = "pipeline-iv.name.invalid-operation"_rule;
  const Needs errors = {need::errors};
  std::vector<NameRow> commands;
  for (const auto& [name, about, value, rule, on] : kBadNames) {
    commands.push_back({{name,
                         format("{} is refused by each command that writes a log.", about),
                         {rule, pipeline_query, "error.state-untouched"_rule},
                         on & (kCore | kPipeline),
                         errors},
                        value});
  }
  catalog.family("command", commands_refuse).add(commands);
}

}  // namespace infolog
