// Rows that do something to an object, and then check that its log is unchanged.
#pragma once

#include "cases/catalog.hpp"
#include "cases/checks/reading.hpp"

namespace infolog {

struct KeepingRow {
  Description description;
  void (*disturb)(Probe&, Object&);
  Logged (*subject)(Probe&, const Getter&) = object_with_log;
};

inline void keeps_log(Probe& probe, const Getter& getter, const KeepingRow& row) {
  Logged logged = row.subject(probe, getter);
  row.disturb(probe, logged.object);
  expect_same_log(probe, row.description.rules.front(), logged, "afterwards");
}

}  // namespace infolog
