// Every bufSize, against an empty log.
#include "cases/checks/reading.hpp"
#include "cases/families.hpp"
#include "cases/reading/buffer_sizes.hpp"

namespace infolog {

void add_empty_cases(Catalog& catalog) {
  const Rules nothing = {"any-log.bufsize-zero.no-write"_rule,
                         "any-log.bufsize-zero.length-zero"_rule};

  const Rules empty = {"any-log.empty.nul-written"_rule, "any-log.read.no-embedded-nul"_rule};
  catalog.family("empty", copies_what_fits)
      .add({
          {{"zero", "An empty log into no room at all.", nothing}, {0}, without_log},
          {{"one", "An empty log into one byte.", empty}, {1}, without_log},
          {{"two", "An empty log into two bytes.", empty}, {2}, without_log},
          {{"large", "An empty log into 64 KiB.", empty}, {65536}, without_log},
      });
}

}  // namespace infolog
