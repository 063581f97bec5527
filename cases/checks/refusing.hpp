// Calls that the driver has to refuse: the right error, and not one byte written.
#pragma once

#include "cases/checks/reading.hpp"

namespace infolog {

struct Refusal {
  const Rule& rule;
  Codes codes;
};

inline const Refusal kNegativeSize{"any-log.bufsize-negative.invalid-value"_rule, GL_INVALID_VALUE};
inline const Refusal kWrongKind{"object.name.wrong-kind"_rule, GL_INVALID_OPERATION};

inline constexpr GLenum kNoSuchEnum = 0xDEAD;

/// Room for a driver that ignores an error to show it.
inline constexpr int kRoom = 256;

/// Far beyond the names that a case makes.
inline constexpr int kFarName = 100003;
inline Object never_generated(const Object& live) { return live.renamed(live.name + kFarName); }

/// Each returns whether the right error was raised.
bool expect_refused(Probe& probe, const Refusal& refusal, const std::function<void()>& command);
bool expect_capture_refused(Probe& probe, const Refusal& refusal, const Outputs& outputs,
                            const std::function<Captured()>& call);
bool expect_read_refused(Probe& probe, const Refusal& refusal, const Object& object,
                         const Int& size = kRoom, Length length = Length::wanted);
bool expect_query_refused(Probe& probe, const Refusal& refusal, const Object& object,
                          GLenum name = GL_INFO_LOG_LENGTH);
void expect_untouched(Probe& probe, const Rule& rule, const Outputs& outputs,
                      const Captured& captured);

/// Whether this getter's error for a bad name is specified. Early pipelines have none.
bool bad_name_is_specified(const Probe& probe, const Getter& getter);
/// How the log getter, and how the other commands, refuse a name that is no object.
Refusal read_refusal(const Object& nothing);
Refusal command_refusal(const Object& nothing);

/// The name is no longer that of an object, which `rule` demands.
void expect_gone(Probe& probe, const Rule& rule, const Object& object);

}  // namespace infolog
