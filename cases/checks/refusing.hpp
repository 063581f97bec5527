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

/// The bufSize for calls that must be refused, with room to show a write that ignores the error.
inline constexpr int kBufferSize = 256;

/// A name far higher than any that a case generates.
inline constexpr int kFarName = 100003;
inline Object never_generated(const Object& live) { return live.renamed(live.name + kFarName); }

/// Each returns whether the right error was raised.
bool expect_refused(Probe& probe, const Refusal& refusal, const std::function<void()>& command);
bool expect_capture_refused(Probe& probe, const Refusal& refusal, const Outputs& outputs,
                            const std::function<Captured()>& call);
bool expect_read_refused(Probe& probe, const Refusal& refusal, const Object& object,
                         const Int& size = kBufferSize, Length length = Length::wanted);
bool expect_query_refused(Probe& probe, const Refusal& refusal, const Object& object,
                          GLenum name = GL_INFO_LOG_LENGTH);
void expect_untouched(Probe& probe, const Rule& rule, const Outputs& outputs,
                      const Captured& captured);

/// Whether an error is specified for a bad name. For pipelines that needs GL 4.3 or ES 3.1.
bool bad_name_is_specified(const Probe& probe, const Getter& getter);
/// The error for a name that is not an object: from the log getter, and from the other commands.
Refusal read_refusal(const Object& nothing);
Refusal command_refusal(const Object& nothing);

/// Expects that the object no longer exists. Otherwise `rule` is broken.
void expect_gone(Probe& probe, const Rule& rule, const Object& object);

}  // namespace infolog
