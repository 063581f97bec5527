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
          {.description = {"zero", "An empty log writes nothing with bufSize 0.", nothing},
           .size = {0},
           .subject = object_with_empty_log},
          {.description = {"one", "An empty log writes a terminator with bufSize 1.", empty},
           .size = {1},
           .subject = object_with_empty_log},
          {.description = {"two", "An empty log writes a terminator with bufSize 2.", empty},
           .size = {2},
           .subject = object_with_empty_log},
          {.description = {"large", "An empty log writes a terminator into 64 KiB.", empty},
           .size = {65536},
           .subject = object_with_empty_log},
      });
}

}  // namespace infolog
