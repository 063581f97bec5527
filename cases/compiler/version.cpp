// The versions of the language that a context promises. A driver that lacked one would otherwise
// only skip the cases that use it.
#include "cases/checks/compiling.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

struct Row {
  Description description;
  std::vector<int> versions;
};

void compiles_valid_shader(Probe& probe, const Getter& getter, const Row& row) {
  bool is_any_promised = false;
  for (const int version : row.versions) {
    const Glsl glsl = Glsl(probe.context()).in_version(version);
    if (!glsl.is_promised_by(probe.context())) continue;
    is_any_promised = true;
    const Object shader = stock_shader(probe, getter, glsl);
    checked_log(probe, shader);
    expect_version_compiles(probe, glsl, status(probe, shader));
  }
  if (!is_any_promised)
    skip(format("needs a context that promises #version {}", join(row.versions, " or ")));
}

}  // namespace

void add_version_cases(Catalog& catalog) {
  const Rules rules = {"glsl.version.supported"_rule};
  const Needs es = {need::es};
  const Needs desktop = {need::desktop};
  catalog.family("version", compiles_valid_shader)
      .add({
          {{"es_100", "A valid shader in ESSL 1.00 compiles.", rules, kShader, es}, {100}},
          {{"es_300", "A valid shader in ESSL 3.00 compiles.", rules, kShader, es}, {300}},
          {{"es_310", "A valid shader in ESSL 3.10 compiles.", rules, kShader, es}, {310}},
          {{"es_320", "A valid shader in ESSL 3.20 compiles.", rules, kShader, es}, {320}},
          {{"before_140", "Valid shaders in GLSL 1.10 to 1.30 compile.", rules, kShaders, desktop},
           {110, 120, 130}},
          {{"from_140", "Valid shaders in GLSL 1.40 to 3.30 compile.", rules, kShaders, desktop},
           {140, 150, 330}},
          {{"from_400", "Valid shaders in GLSL 4 compile.", rules, kShader, desktop},
           {400, 410, 420, 430, 440, 450, 460}},
      });
}

}  // namespace infolog
