#pragma once

#include "cases/catalog.hpp"

namespace infolog {

/// A row for an OPEN rule. It answers in the suite's words, so equal behaviour gives equal answers.
struct Question {
  Description description;
  std::string (*answer)(Probe&, const Getter&);
};

inline void records_answer(Probe& probe, const Getter& getter, const Question& row) {
  probe.note(row.description.rules.front(), row.description.about, row.answer(probe, getter));
}

}  // namespace infolog
