// Checks on a compiler's status and log. They allow for ES, where an error may wait until the link.
#pragma once

#include "cases/checks/reading.hpp"

namespace infolog {

enum class Language {
  usual,
  oldest,
  before_330,  ///< The last desktop version with the old meaning of #line.
  es_300,
  newest,
};

/// Chooses a version of the language. Skips the case if that version is optional for the context
/// and a valid shader does not build in it.
Glsl language(Probe& probe, const Getter& getter, Language which, const Stage& stage = kVertex);
/// `compiled` is the status of a valid shader, in a version that the context promises.
void expect_version_compiles(Probe& probe, const Glsl& glsl, const Int& compiled);

struct Compiled {
  Glsl glsl;
  Object shader;
  Text log;
  Int status;
};

Compiled compile_and_read(Probe& probe, const Getter& getter, const Glsl& glsl,
                          const std::vector<Text>& source);

/// Links the shader into a program that is otherwise valid.
Logged link_and_read(Probe& probe, const Compiled& compiled);

/// The log in which to look for a mistake: the program's, if an ES compiler let it through.
Text messages_of(Probe& probe, const Compiled& compiled);

/// Expects a warning without knowing its wording: the log must differ from that of `control`, a
/// shader with nothing to warn about.
void expect_warning(Probe& probe, const Rule& rule, const Compiled& compiled,
                    const Compiled& control);
/// The rule that asks for a warning about an unknown extension.
const Rule& unknown_extension_warning_rule(const Glsl& glsl);

/// The mistake fails the compile or, on ES, the link at the latest.
void expect_rejected(Probe& probe, const Rule& rule, const Compiled& compiled);

}  // namespace infolog
