// Names that are no object, or the wrong kind of object.
#pragma once

#include "cases/catalog.hpp"
#include "cases/checks/refusing.hpp"

namespace infolog {

enum class BadName {
  zero,
  never_generated,
  all_ones,
  high_bits,
  deleted,
  buffer,
  other_kind,
  other_kind_failed,
  other_kind_flagged
};

struct BadNameKind {
  const char* name;
  const char* about;
  BadName value;
  const Rule& rule;
  unsigned on;
};

inline constexpr BadNameKind kBadNames[] = {
    {"zero", "Name 0", BadName::zero, "object.name.zero"_rule, kEvery},
    {"never_generated", "A name that was never generated", BadName::never_generated,
     "object.name.unknown"_rule, kEvery},
    {"all_ones", "The largest name there is", BadName::all_ones, "object.name.unknown"_rule,
     kEvery},
    {"high_bits", "A live name with a high bit added", BadName::high_bits,
     "object.name.unknown"_rule, kEvery},
    {"deleted", "The name of a deleted object", BadName::deleted, "object.name.unknown"_rule,
     kEvery},
    {"buffer", "The name of a buffer", BadName::buffer, "object.name.unknown"_rule, kCore},
    {"other_kind", "A new object of the other kind", BadName::other_kind,
     "object.name.wrong-kind"_rule, kCore},
    {"other_kind_failed", "An object of the other kind that has a log", BadName::other_kind_failed,
     "object.name.wrong-kind"_rule, kCore},
    {"other_kind_flagged", "An object of the other kind that is flagged for deletion",
     BadName::other_kind_flagged, "object.name.wrong-kind"_rule, kCore},
};

inline bool is_other_kind(BadName name) { return name >= BadName::other_kind; }

/// Drivers reuse names, so create no object between this call and the use of its result.
inline Object bad_name(Probe& probe, const Object& live, BadName name) {
  const Getter& getter = *live.getter;
  if (is_other_kind(name)) {
    Object other = create(probe, other_getter(getter));
    const bool is_flagged = name == BadName::other_kind_flagged;
    if (is_flagged && other.kind() == Kind::program) {
      rebuild(probe, other, Outcome::success);
      use(probe, other);
    } else if (name != BadName::other_kind) {
      rebuild(probe, other, Outcome::failure);
      if (is_flagged) link(probe, getter, {other});
    }
    if (is_flagged) destroy(probe, other);
    return live.renamed(other.name);
  }
  switch (name) {
    case BadName::never_generated: return never_generated(live);
    case BadName::all_ones: return live.renamed(0xFFFFFFFF);
    case BadName::high_bits: return live.renamed(live.name + 0x1000000);
    case BadName::deleted: {
      // It was the last object read, which a driver may remember.
      Object deleted_object = failed_object(probe, getter).object;
      destroy(probe, deleted_object);
      return deleted_object;
    }
    case BadName::buffer: {
      if (probe.context().profile == "core") skip("needs buffers whose names can be chosen");
      Object buffer = never_generated(live);
      bind_new_buffer(probe, GL_ARRAY_BUFFER, buffer.name);
      return buffer;
    }
    default: return live.renamed(0);
  }
}

struct NameRow {
  Description description;
  BadName name;
};

/// Runs `calls` on a bad name while a live object exists, and expects that no log changes.
inline void beside_live_object(Probe& probe, const Getter& getter, BadName name,
                               const std::function<void(const Object&)>& calls) {
  Object live = create(probe, getter);
  // Zero must not be taken to mean the current program or pipeline.
  if (name == BadName::zero && getter.kind != Kind::shader) {
    if (getter.kind == Kind::program) rebuild(probe, live, Outcome::success);
    use(probe, live);
  }
  rebuild(probe, live, Outcome::failure);
  const Logged before{live, checked_log(probe, live)};
  const Object bad = bad_name(probe, live, name);
  std::optional<Logged> other;
  if (is_other_kind(name)) {
    const Object as_its_own_kind{&other_getter(getter), bad.name};
    other = {as_its_own_kind, checked_log(probe, as_its_own_kind)};
  }
  calls(bad);
  if (other) {
    expect_same_log(probe, "error.state-untouched"_rule, *other, "of the object that was refused");
  }
  expect_same_log(probe, "error.state-untouched"_rule, before,
                  "of another object after a refused call");
}

}  // namespace infolog
