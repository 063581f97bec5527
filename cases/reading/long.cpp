// Logs just below and above the sizes at which fixed buffers and narrow integers overflow.
#include "cases/checks/reading.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

/// `size` letters that do not repeat at any power of two, so a wrapped offset shows.
Text letters(int64_t size) {
  const std::string unit = "abcdefghijklmnopqrstuvw";
  const auto period = static_cast<int64_t>(unit.size());
  return repeat(unit, size / period) + unit.substr(0, size % period);
}

/// Like `letters`, but split into words, because compilers may limit the length of a token.
Text words(int64_t size) {
  constexpr int64_t kWord = 997;
  return repeat(letters(kWord - 1) + " ", (size - 1) / kWord) + letters((size - 1) % kWord + 1);
}

Object with_message_of(Probe& probe, const Getter& getter, int64_t size) {
  const bool takes_words =
      getter.kind == Kind::shader || (getter.id == kProgram && probe.has(need::pipelines));
  const std::optional<Object> object =
      object_quoting(probe, getter, takes_words ? words(size) : letters(size));
  if (!object) skip("needs glCreateShaderProgramv");
  return *object;
}

struct Row {
  Description description;
  int boundary;
};

/// Spreads `size` letters over `count` #error lines, for a driver that truncates a long message.
std::optional<Object> with_messages_of(Probe& probe, const Getter& getter, int64_t size,
                                       int count) {
  const auto lines = [](int64_t each, int64_t how_many) {
    return repeat("#error " + letters(each) + "\n", how_many);
  };
  return compiled_from(
      probe, getter,
      lines(size / count + 1, size % count) + lines(size / count, count - size % count));
}

/// Reads logs just below and at the boundary. False if this number of messages did not reach it.
bool reads_logs_at(Probe& probe, const Getter& getter, int boundary, int messages) {
  const auto with_letters = [&](int64_t size) {
    return messages == 1 ? with_message_of(probe, getter, size)
                         : with_messages_of(probe, getter, size, messages);
  };
  const int sample = 8 * messages;
  const std::optional<Object> measured = with_letters(sample);
  if (!measured) return false;
  const int64_t overhead = checked_log(probe, *measured).size().value - sample;
  bool crossed = false;
  // With its terminator, the first log just fits in `boundary` bytes and the second does not.
  for (const int64_t size : {boundary - 1, boundary}) {
    const Object object = with_letters(std::max<int64_t>(size - overhead, messages)).value();
    const Text log = checked_log(probe, object);
    crossed |= log.size().value >= boundary;
    for (const Int& room : {log.size(), log.size() + 1}) checked_read(probe, object, log, room);
  }
  return crossed;
}

void reads_around_boundary(Probe& probe, const Getter& getter, const Row& row) {
  constexpr int kShortMessage = 128;
  if (!reads_logs_at(probe, getter, row.boundary, 1) &&
      !reads_logs_at(probe, getter, row.boundary, row.boundary / kShortMessage)) {
    inconclusive(format("no log reached {} bytes", row.boundary));
  }
}

/// Misuses a macro with a long name many times, so that most compilers write a log far longer than
/// the source. That is several times faster than compiling a source as long as the log.
Logged object_with_log_longer_than(Probe& probe, const Getter& getter, int size) {
  constexpr int kName = 1000;
  const Text name = letters(kName);
  const Text lines = "#define " + name + "(one) one\n#define MISUSE " + name + "(1, 2)\n" +
                     repeat("MISUSE\n", size / kName + 1);
  if (const std::optional<Object> object = compiled_from(probe, getter, lines)) {
    if (Text log = checked_log(probe, *object); log.size().value > size) {
      return {*object, std::move(log)};
    }
  }
  Object object = with_message_of(probe, getter, size + size / 50);
  Text log = checked_log(probe, object);
  return {std::move(object), std::move(log)};
}

void reads_far_past_boundary(Probe& probe, const Getter& getter, const Row& row) {
  const Logged logged = object_with_log_longer_than(probe, getter, row.boundary);
  const Object& object = logged.object;
  const Text& log = logged.log;
  if (log.size().value <= row.boundary) {
    inconclusive(format("no log reached {} bytes", row.boundary));
  }
  for (int power = 256; power <= std::min(row.boundary, 65536); power *= 2) {
    for (const int room : {power - 1, power, power + 1, power + 2})
      checked_read(probe, object, log, room);
  }
  checked_read(probe, object, log, log.size());
  probe.attributing_to("any-log.read.null-length"_rule,
                       [&] { checked_read(probe, object, log, log.size() + 1, Length::null); });
}

}  // namespace

void add_long_cases(Catalog& catalog) {
  const Rules rules = with_truncation_rules(
      {"any-log.read.complete"_rule, "any-log.length.includes-nul"_rule,
       "any-log.read.length-excludes-nul"_rule, "any-log.read.nul-terminated"_rule});
  std::vector<Row> rows;
  for (const int boundary : {128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768, 65536}) {
    rows.push_back(
        {{format("near_{}", boundary),
          format("Logs of just under and just over {} bytes are read correctly.", boundary), rules,
          boundary <= 4096 ? kCompiled : kShaders | kProgram},
         boundary});
  }
  catalog.family("long", reads_around_boundary).add(rows);
  catalog.family("long", reads_far_past_boundary)
      .add({
          {{"past_4096", "A log of over 4 KiB is truncated correctly at each power of two.", rules,
            kCompiled},
           4096},
          {{"past_megabyte", "A log of over 1 MiB is read correctly, whole and truncated.", rules,
            kShaders | kProgram},
           1 << 20},
      });
}

}  // namespace infolog
