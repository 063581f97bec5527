// Every bufSize, against a log that has text.
#include <climits>
#include "cases/checks/reading.hpp"
#include "cases/families.hpp"
#include "cases/reading/buffer_sizes.hpp"

namespace infolog {
namespace {

constexpr Size kSpare{2, true};

void ignores_length_given(Probe& probe, const Getter& getter) {
  for (const Logged& logged :
       {object_with_log(probe, getter), object_with_empty_log(probe, getter)}) {
    for (const Int& size : {Int(0), logged.log.size(), logged.log.size() + 1}) {
      checked_read(probe, logged.object, logged.log, size, Length::primed);
    }
  }
}

void takes_int_max(Probe& probe, const Getter& getter) {
  const auto [object, log] = object_with_log(probe, getter);
  // It is lawful to fill the rest of the buffer, but 2 GiB of that would look like a hang.
  if (checked_read(probe, object, log, 65536).has_written_tail()) {
    inconclusive("the driver writes to the whole buffer");
  }
  try {
    const Outputs reserved(INT_MAX);
  } catch (const Error&) {
    skip("needs 2 GiB of address space");
  }
  checked_read(probe, object, log, INT_MAX);
}

void every_size(Probe& probe, const Getter& getter) {
  constexpr int64_t kLongestSweep = 2000;
  const auto [object, log] = object_with_log(probe, getter);
  const int64_t last = std::min(log.size().value + 8, kLongestSweep);
  for (int64_t size = 0; size <= last; ++size) {
    checked_read(probe, object, log, size);
  }
}

void sizes_around_powers_of_two(Probe& probe, const Getter& getter) {
  const auto [object, log] = object_with_log(probe, getter);
  for (int power = 128; power <= 65536; power *= 2) {
    for (const int size : {power - 1, power, power + 1}) checked_read(probe, object, log, size);
  }
}

}  // namespace

void add_size_cases(Catalog& catalog) {
  const Rules nothing = {"any-log.bufsize-zero.no-write"_rule,
                         "any-log.bufsize-zero.length-zero"_rule};
  const Rules cut = with_truncation_rules();
  const Rules whole = {"any-log.read.complete"_rule, "any-log.read.nul-terminated"_rule,
                       "any-log.read.length-excludes-nul"_rule, "any-log.read.no-embedded-nul"_rule,
                       "any-log.read.no-error"_rule};
  catalog.family("size", copies_what_fits)
      .add({
          {{"zero", "With bufSize 0, nothing is written and length is 0.", nothing}, {0}},
          {{"one",
            "With bufSize 1, only the terminator is written.",
            {"any-log.bufsize-one.only-nul"_rule}},
           {1}},
          {{"two", "With bufSize 2, one byte and the terminator are written.", cut}, {2}},
          {{"one_short",
            "A buffer one byte too small gets all but the last character, and a terminator.", cut},
           kOneShort},
          {{"exact", "A buffer of INFO_LOG_LENGTH bytes gets the whole log.", whole}, kExact},
          {{"spare", "A buffer with one byte to spare gets the whole log.", whole}, kSpare},
          {{"very_large", "A buffer of 16 MiB gets the whole log.", whole}, {1 << 24}},
      });
  catalog.family("size").add({
      {{"int_max", "A buffer of INT_MAX bytes gets the whole log.", whole}, takes_int_max},
      {{"primed_length", "A number left in the length variable does not change a read.", whole},
       ignores_length_given},
      {{"sweep", "Every bufSize from 0 to past the log's length gets as much as fits.", cut},
       every_size},
      {{"powers_of_two", "Each bufSize around a power of two, up to 65536, gets as much as fits.",
        whole},
       sizes_around_powers_of_two},
  });
}

}  // namespace infolog
