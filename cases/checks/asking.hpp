#pragma once

#include "cases/catalog.hpp"

namespace infolog {

/// A row for an OPEN rule. The answer is a fixed phrase, so drivers that behave alike answer alike.
struct Question {
  Description description;
  std::string (*answer)(Probe&, const Getter&);
};

inline void records_answer(Probe& probe, const Getter& getter, const Question& row) {
  probe.note(row.description.rules.front(), row.description.about, row.answer(probe, getter));
}

}  // namespace infolog
