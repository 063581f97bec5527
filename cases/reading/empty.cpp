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
          {.description = {"zero", "Reading an empty log with bufSize 0 writes nothing.", nothing},
           .size = {0},
           .subject = object_with_empty_log},
          {.description = {"one", "Reading an empty log with bufSize 1 writes a terminator.",
                           empty},
           .size = {1},
           .subject = object_with_empty_log},
          {.description = {"two", "Reading an empty log with bufSize 2 writes a terminator.",
                           empty},
           .size = {2},
           .subject = object_with_empty_log},
          {.description = {"large", "Reading an empty log into 64 KiB writes a terminator.", empty},
           .size = {65536},
           .subject = object_with_empty_log},
      });
}

}  // namespace infolog
