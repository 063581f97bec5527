#include "cases/checks/compiling.hpp"

namespace infolog {
namespace {

int version_for(const gl::Capabilities& context, const Glsl& usual, Language which) {
  switch (which) {
    case Language::oldest: return context.es ? 100 : context.profile == "core" ? 140 : 110;
    case Language::before_330: return std::min(usual.newest(), 150);
    case Language::es_300: return 300;
    case Language::newest: return usual.newest();
    default: return usual.version();
  }
}

}  // namespace

Glsl language(Probe& probe, const Getter& getter, Language which, const Stage& stage) {
  probe.require(stage.need);
  const Glsl usual(probe.context(), stage);
  const Glsl chosen = usual.in_version(version_for(probe.context(), usual, which));
  const bool is_core_stage = probe.context().has_in_core(stage.need);
  if (is_core_stage && chosen.version() == usual.version()) return chosen;
  const Object valid = stock_shader(probe, getter, chosen);
  const Int compiled = status(probe, valid);
  if (!is_core_stage || !chosen.is_promised_by(probe.context())) {
    // An ES compiler may defer any error to the link, so link the shader as well.
    if (compiled.value != GL_TRUE ||
        (chosen.es() && status(probe, link_with_partner(probe, valid, chosen)).value != GL_TRUE)) {
      skip(format("needs {} shaders in #version {}", stage.name, chosen.version()));
    }
  }
  if (compiled.value == GL_TRUE) return chosen;
  expect_version_compiles(probe, chosen, compiled);
  inconclusive(format("no valid shader compiles in #version {}", chosen.version()));
}

void expect_version_compiles(Probe& probe, const Glsl& glsl, const Int& compiled) {
  probe.expect("glsl.version.supported"_rule,
               format("COMPILE_STATUS of a valid shader in #version {}", glsl.version()),
               is(compiled, GL_TRUE));
}

Compiled compile_and_read(Probe& probe, const Getter& getter, const Glsl& glsl,
                          const std::vector<Text>& source) {
  probe.clear_errors();
  Object shader = compile(probe, getter, glsl.stage(), source);
  probe.expect("error.failure-is-not-gl-error"_rule, "the error from a compile",
               none(probe.errors()));
  Int compiled = status(probe, shader);
  Text log = checked_log(probe, shader);
  return {glsl, std::move(shader), std::move(log), std::move(compiled)};
}

Logged link_and_read(Probe& probe, const Compiled& compiled) {
  Object program = link_with_partner(probe, compiled.shader, compiled.glsl);
  Text log = checked_log(probe, program);
  return {std::move(program), std::move(log)};
}

Text messages_of(Probe& probe, const Compiled& compiled) {
  const bool deferred = compiled.glsl.es() && compiled.status.value == GL_TRUE;
  return deferred ? compiled.log + "\n" + link_and_read(probe, compiled).log : compiled.log;
}

void expect_warning(Probe& probe, const Rule& rule, const Compiled& compiled,
                    const Compiled& control) {
  // If the compile logs are equal, add the link logs. Keeping the compile log in the claim lets the
  // reproducer pass on a driver that warns at compile time.
  const auto all_text = [&, look_further =
                                compiled.log.bytes == control.log.bytes](const Compiled& it) {
    return look_further ? it.log + link_and_read(probe, it).log : it.log;
  };
  const Text usual = all_text(control);
  probe.expect(rule, "the log, against that of a shader with nothing to warn of",
               differs(all_text(compiled), usual));
}

const Rule& unknown_extension_warning_rule(const Glsl& glsl) {
  return glsl.es() ? "glsl.extension.unsupported-warns-es"_rule
                   : "glsl.extension.unsupported-warns"_rule;
}

void expect_rejected(Probe& probe, const Rule& rule, const Compiled& compiled) {
  if (compiled.glsl.es() && compiled.status.value == GL_TRUE) {
    probe.expect(rule, "LINK_STATUS",
                 is(status(probe, link_and_read(probe, compiled).object), GL_FALSE));
  } else {
    probe.expect(rule, "COMPILE_STATUS", is(compiled.status, GL_FALSE));
  }
}

}  // namespace infolog
