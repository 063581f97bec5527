// The checks that are run on an object in each state.
#pragma once

#include "cases/catalog.hpp"
#include "cases/checks/compiling.hpp"
#include "cases/checks/refusing.hpp"

namespace infolog {

inline void check_reads_in_state(Probe& probe, const Object& object) {
  const Logged logged{object, check_every_read(probe, object)};
  if (object.getter->id == kShader) {
    probe.expect("is-shader.live"_rule, "glIsShader", is(exists(probe, object), GL_TRUE));
  }
  if (!probe.has(need::errors)) return;
  expect_read_refused(probe, kNegativeSize, object, -1);
  expect_same_log(probe, "error.state-untouched"_rule, logged, "after a refused read");
}

}  // namespace infolog
