// Rows that build one object twice.
#pragma once

#include "cases/catalog.hpp"
#include "cases/checks/staleness.hpp"

namespace infolog {

inline const Rule& status_rule(Kind kind) {
  return kind == Kind::shader ? "shader-log.compile.status"_rule : "program-log.link.status"_rule;
}

inline void expect_status(Probe& probe, const Object& object, Outcome outcome) {
  // A driver may fail a pipeline's validation for reasons that the suite does not know.
  if (object.kind() == Kind::pipeline) return;
  const Int observed = status(probe, object);
  const bool let_through =
      object.kind() == Kind::shader && outcome != Outcome::success && observed.value == GL_TRUE;
  if (let_through && defers_error_to_link(probe, *object.getter, outcome)) {
    inconclusive("the compiler leaves this mistake to the link");
  }
  probe.expect(status_rule(object.kind()), "the status of the latest build",
               is(observed, outcome == Outcome::success ? GL_TRUE : GL_FALSE));
}

enum class Cache { cold, warm };

struct RebuildRow {
  Description description;
  Outcome first;
  Outcome second;
  Cache cache = Cache::cold;
};

inline void replaces_log(Probe& probe, const Getter& getter, const RebuildRow& row) {
  const std::string word = probe.unique_word();
  if (row.cache == Cache::warm) {
    Object earlier = create(probe, getter);
    arrange(probe, earlier, row.second, word);
    build(probe, earlier);
    status(probe, earlier);
  }
  Object object = built(probe, getter, row.first);
  const Text before = checked_log(probe, object);
  arrange(probe, object, row.second, word);
  build(probe, object);
  expect_replaced(probe, overwrite_rule(getter.kind), before, check_every_read(probe, object),
                  [&] { return control_log(probe, getter, row.second); });
}

}  // namespace infolog
