// Whichever query comes first after a build, it sees the finished build.
#pragma once

#include "cases/checks/reading.hpp"

namespace infolog {

/// An object that lacks `float_length` or `completion` gets the plain length query.
enum class FirstLook { log, cut_log, length, float_length, status, completion };

Captured take_look(Probe& probe, const Object& object, FirstLook look);

/// Looks at the object before and after `settle`, and expects the same answer both times.
bool expect_first_look_waits(Probe& probe, const Object& object, FirstLook look,
                             const std::function<void()>& settle);

}  // namespace infolog
