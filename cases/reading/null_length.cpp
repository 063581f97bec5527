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
  probe.blaming("any-log.read.null-length"_rule,
                [&] { checked_read(probe, logged.object, logged.log, size, Length::null); });
}

}  // namespace

void add_null_length_cases(Catalog& catalog) {
  const Rules null = {"any-log.read.null-length"_rule};
  catalog.family("null_length", needs_no_length)
      .add({
          {{"zero", "No length wanted, and no room.", null}, {0}},
          {{"one", "No length wanted, and one byte of room.", null}, {1}},
          {{"one_short", "No length wanted of a cut log.", null}, kOneShort},
          {{"exact", "No length wanted of a log that just fits.", null}, kExact},
          {{"spare", "No length wanted, with room to spare.", null}, {5000, true}},
          {{"empty", "No length wanted of an empty log.", null}, {64}, without_log},
          {{"empty_zero", "No length wanted of an empty log, and no room.", null},
           {0},
           without_log},
      });
}

}  // namespace infolog
