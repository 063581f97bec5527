// The table of contents: every family, with its title, in the order of the matrix.
#pragma once

#include "cases/catalog.hpp"

namespace infolog {

struct FamilyEntry {
  std::string_view name;
  std::string_view title;
  void (*add)(Catalog&);
};

struct Chapter {
  std::string_view title;  ///< Its first word heads a column in the terminal.
  std::vector<FamilyEntry> families;
};

const std::vector<Chapter>& all_chapters();

}  // namespace infolog
