// glIsShader, by which an application knows that it may read a log.
#include "cases/checks/refusing.hpp"
#include "cases/errors/bad_names.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void is_no_shader(Probe& probe, const Getter& getter, const NameRow& row) {
  const Object bad = bad_name(probe, create(probe, getter), row.name);
  probe.clear_errors();
  const Rule& rule = "is-shader.other"_rule;
  probe.expect(rule, "glIsShader", is(exists(probe, bad), GL_FALSE));
  probe.expect(rule, "the error from glIsShader", none(probe.errors()));
}

void is_shader_in_every_state(Probe& probe, const Getter& getter) {
  Object shader = create(probe, getter);
  const auto expect_live = [&] {
    probe.expect("is-shader.live"_rule, "glIsShader", is(exists(probe, shader), GL_TRUE));
  };
  expect_live();
  for (const Outcome outcome : {Outcome::failure, Outcome::success}) {
    rebuild(probe, shader, outcome);
    expect_live();
  }
}

}  // namespace

void add_is_shader_cases(Catalog& catalog) {
  std::vector<NameRow> is_shader;
  for (const auto& [name, about, value, rule, on] : kBadNames) {
    is_shader.push_back({{name,
                          format("{} makes glIsShader FALSE.", about),
                          {"is-shader.other"_rule},
                          on & kShader},
                         value});
  }
  catalog.family("is_shader")
      .add({
          {{"live",
            "glIsShader is TRUE for new, failed and compiled shaders.",
            {"is-shader.live"_rule},
            kShader},
           is_shader_in_every_state},
      });
  catalog.family("is_shader", is_no_shader).add(is_shader);
}

}  // namespace infolog
