// Rows that put one mistake at a known place in a source.
#pragma once

#include "cases/catalog.hpp"
#include "cases/checks/locating.hpp"

namespace infolog {

struct LocationRow {
  Description description;
  std::vector<std::string> lead;  ///< Source strings; the header goes before the first.
  int expected;  ///< The string number, or the line number if the header is one line.
  std::string_view mistake = mistake::directive;
  Language language = Language::usual;
  const Stage* stage = &kVertex;
};

inline Placement place(Probe& probe, const Getter& getter, const LocationRow& row) {
  Placement placement{language(probe, getter, row.language, *row.stage), row.mistake, row.lead};
  placement.lead.front().insert(0, placement.glsl.header());
  return placement;
}

inline void reports_string_number(Probe& probe, const Getter& getter, const LocationRow& row) {
  expect_located(probe, getter, row.description.rules.front(), place(probe, getter, row),
                 Field::string, row.expected);
}

}  // namespace infolog
