// Reads with NULL for length.
#include "cases/checks/reading.hpp"
#include "cases/families.hpp"
#include "cases/reading/buffer_sizes.hpp"

namespace infolog {
namespace {

void needs_no_length(Probe& probe, const Getter& getter, const SizeRow& row) {
  const Logged logged = row.subject(probe, getter);
  const Int size = row.size.given(logged.log);
  checked_read(probe, logged.object, logged.log, size);
  probe.attributing_to("any-log.read.null-length"_rule,
                       [&] { checked_read(probe, logged.object, logged.log, size, Length::null); });
}

}  // namespace

void add_null_length_cases(Catalog& catalog) {
  const Rules null = {"any-log.read.null-length"_rule};
  catalog.family("null_length", needs_no_length)
      .add({
          {{"zero", "With NULL for length and bufSize 0, nothing is written.", null}, {0}},
          {{"one", "With NULL for length and bufSize 1, the terminator is written.", null}, {1}},
          {{"one_short", "With NULL for length, a truncated log is still terminated.", null},
           kOneShort},
          {{"exact", "With NULL for length, a log that just fits arrives whole.", null}, kExact},
          {{"spare", "With NULL for length and room to spare, the log arrives whole.", null},
           {5000, true}},
          {.description = {"empty", "With NULL for length, an empty log is still terminated.",
                           null},
           .size = {64},
           .subject = object_with_empty_log},
          {.description = {"empty_zero",
                           "With NULL for length and bufSize 0, an empty log writes nothing.",
                           null},
           .size = {0},
           .subject = object_with_empty_log},
      });
}

}  // namespace infolog
