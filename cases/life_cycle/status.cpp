// The status follows the latest build.
#include "cases/families.hpp"
#include "cases/life_cycle/rebuilding.hpp"

namespace infolog {
namespace {

struct History {
  Description description;
  std::vector<Outcome> outcomes;
};

void status_follows(Probe& probe, const Getter& getter, const History& row) {
  Object object = create(probe, getter);
  probe.expect(status_rule(getter.kind), "a new object's status",
               is(status(probe, object), GL_FALSE));
  for (const Outcome outcome : row.outcomes) {
    rebuild(probe, object, outcome);
    expect_status(probe, object, outcome);
  }
}

template <bool ever_compiled>
void link_needs_compiled_shaders(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  Object shader = ever_compiled ? valid_shader(probe, getter, glsl)
                                : create(probe, getter.sibling(Kind::shader));
  arrange(probe, shader, ever_compiled ? Outcome::failure : Outcome::success, probe.unique_word());
  if (ever_compiled) build(probe, shader);
  probe.expect("program-log.link.uncompiled-shader"_rule, "LINK_STATUS",
               is(status(probe, link_with_partner(probe, shader, glsl)), GL_FALSE));
}

}  // namespace

void add_status_cases(Catalog& catalog) {
  using enum Outcome;

  const Rules statuses = {status_rule(Kind::shader), status_rule(Kind::program)};
  catalog.family("status", status_follows)
      .add({
          {{"new", "The status is FALSE before any build.", statuses, kCompiled}, {}},
          {{"failure_then_success", "The status follows a failed build, then a good one.", statuses,
            kCompiled},
           {failure, success}},
          {{"success_then_failure", "The status follows a good build, then a failed one.", statuses,
            kCompiled},
           {success, failure}},
          {{"success_then_late_failure",
            "The status follows a good build, then one that fails at a later step.", statuses,
            kCompiled},
           {success, other_failure}},
      });
  const Rules uncompiled = {"program-log.link.uncompiled-shader"_rule};
  catalog.family("status").add({
      {{"uncompiled_shader", "A link fails with valid source that was never compiled.", uncompiled,
        kPrograms},
       link_needs_compiled_shaders<false>},
      {{"failed_shader", "A link fails with a shader whose latest compile failed.", uncompiled,
        kPrograms},
       link_needs_compiled_shaders<true>},
  });
}

}  // namespace infolog
