#include "cases/checks/reading.hpp"

#include "harness/base/text.hpp"

namespace infolog {
namespace {

constexpr const Rule& kRepeatable = "any-log.read.repeatable"_rule;

/// One requirement, such as the terminator, falls under different rules for different sizes.
struct ReadingRules {
  const Rule& bounds;
  const Rule& no_error;
  const Rule& terminator;
  const Rule& length;
  const Rule& text;
};

constexpr ReadingRules kSizeZero{
    "any-log.bufsize-zero.no-write"_rule, "any-log.bufsize-zero.no-write"_rule,
    "any-log.bufsize-zero.no-write"_rule, "any-log.bufsize-zero.length-zero"_rule,
    "any-log.bufsize-zero.no-write"_rule};
constexpr ReadingRules kSizeOne{
    "any-log.truncation.no-overrun"_rule, "any-log.truncation.no-error"_rule,
    "any-log.bufsize-one.only-nul"_rule, "any-log.bufsize-one.only-nul"_rule,
    "any-log.bufsize-one.only-nul"_rule};
constexpr ReadingRules kTruncated{
    "any-log.truncation.no-overrun"_rule, "any-log.truncation.no-error"_rule,
    "any-log.truncation.nul-terminated"_rule, "any-log.truncation.length-is-written"_rule,
    "any-log.truncation.fills-buffer"_rule};
constexpr ReadingRules kWhole{"any-log.truncation.no-overrun"_rule, "any-log.read.no-error"_rule,
                              "any-log.read.nul-terminated"_rule,
                              "any-log.read.length-excludes-nul"_rule,
                              "any-log.read.complete"_rule};
constexpr ReadingRules kEmpty{"any-log.truncation.no-overrun"_rule, "any-log.read.no-error"_rule,
                              "any-log.empty.nul-written"_rule, "any-log.empty.nul-written"_rule,
                              "any-log.empty.nul-written"_rule};

const ReadingRules& rules_for(int64_t size, int64_t log_size) {
  if (size == 0) return kSizeZero;
  if (log_size == 0) return kEmpty;
  if (size == 1) return kSizeOne;
  return size <= log_size ? kTruncated : kWhole;
}

/// The checks on a read that do not need the expected text. False if the read returned no string.
bool expect_well_formed(Probe& probe, const ReadingRules& rules, const Outputs& outputs,
                        const Captured& captured, Length length) {
  expect_in_bounds(probe, rules.bounds, captured);
  if (!probe.expect(rules.no_error, "the error from a valid read", none(probe.errors()))) {
    return false;
  }
  if (outputs.size().value > 0 && !probe.expect(rules.terminator, "terminators inside the buffer",
                                                is(captured.terminated(), 1))) {
    return false;
  }
  if (length != Length::null) {
    probe.expect(captured.has_embedded_nul() ? "any-log.read.no-embedded-nul"_rule : rules.length,
                 "the length returned",
                 is(captured.number(), outputs.size().value > 0 ? captured.text.size() : 0));
  }
  return true;
}

/// A driver may decline to cut a log in the middle of a UTF-8 character.
bool stopped_at_character(const Text& log, const Text& piece, size_t room) {
  const auto continues = [&](size_t i) { return (log.bytes[i] & 0xC0) == 0x80; };
  if (room >= log.bytes.size() || !continues(room)) return false;
  while (room > 0 && continues(room)) --room;
  return piece.bytes == log.bytes.substr(0, room);
}

void expect_length_agrees(Probe& probe, const Object& object, const Int& claimed, const Text& log) {
  if (log.empty() && (claimed.value == 0 || claimed.value == 1)) {
    const bool is_explicit =
        !probe.context().es && probe.context().version >= 45 && !object.getter->is_arb();
    probe.expect(
        is_explicit ? "any-log.length.empty-zero"_rule : "any-log.length.empty-zero-legacy"_rule,
        "INFO_LOG_LENGTH of an empty log", is(claimed, length_query_for(log)));
    return;
  }
  probe.expect("any-log.length.includes-nul"_rule, "INFO_LOG_LENGTH",
               is(claimed, length_query_for(log)));
}

}  // namespace

Rules with_truncation_rules(Rules rules) {
  rules.insert(rules.end(), {kTruncated.bounds, kTruncated.terminator, kTruncated.length,
                             kTruncated.no_error, kTruncated.text});
  return rules;
}

void expect_in_bounds(Probe& probe, const Rule& rule, const Captured& captured) {
  for (const auto& [what, count] :
       {std::pair("bytes changed after the buffer", &Captured::changed_after_text),
        {"bytes changed before the buffer", &Captured::changed_before_text},
        {"bytes changed beside the integer", &Captured::changed_beside_number}}) {
    if (const Int changed = (captured.*count)(); changed.origin)
      probe.expect(rule, what, is(changed, 0));
  }
}

Text checked_log(Probe& probe, const Object& object) {
  probe.clear_errors();
  const Captured length = probe.attributing_crash_to(
      "any-log.length.includes-nul"_rule, [&] { return query(probe, object, GL_INFO_LOG_LENGTH); });
  probe.expect(kWhole.no_error, "the error from INFO_LOG_LENGTH", none(probe.errors()));
  expect_in_bounds(probe, kWhole.bounds, length);

  // The claimed length is only a first guess: the buffer grows for as long as the driver fills it.
  constexpr int64_t kSpare = 200;
  constexpr auto kLimit = static_cast<int64_t>(kLogLimit);
  const Int claimed = length.number();
  const bool is_plausible = claimed.value >= 0 && claimed.value < kLimit - kSpare;
  for (int64_t spare = kSpare;; spare = std::min(8 * spare, kLimit)) {
    const Int size = room_for(is_plausible ? claimed : 0,
                              std::min(spare, kLimit - (is_plausible ? claimed.value : 0)));
    const Outputs outputs(size);
    const Captured captured = probe.attributing_crash_to(
        kWhole.text, [&] { return get_log(probe, object, outputs, size); });
    if (captured.changed().value + kSpare / 2 > size.value &&
        captured.text.size().value + kSpare / 2 > size.value) {
      if (size.value < kLimit) continue;
      inconclusive(format("the log is longer than the limit of {} MiB", kLogLimit >> 20));
    }
    const bool terminated = captured.terminated().value == 1;
    if (terminated) probe.set_evidence_log(captured.text);
    const size_t earlier = probe.finding_count();
    const bool seems_empty =
        terminated ? captured.text.empty() : captured.changed().value == 0 && claimed.value <= 1;
    expect_well_formed(probe, seems_empty ? kEmpty : kWhole, outputs, captured, Length::wanted);
    // If the terminator is missing, use the bytes that were written, so that the case can continue.
    Text log = terminated ? captured.text : captured.text.first(captured.changed());
    probe.attach_dump(earlier, [&] { return outputs.dump(&log.bytes); });
    if (captured.changed().value == 0 && !seems_empty) inconclusive("the log could not be read");
    if (!captured.has_embedded_nul()) {
      expect_length_agrees(probe, object, claimed, log);
      if (is_plausible && claimed.value > log.size().value + 2) {
        probe.expect(kWhole.text, "bytes delivered, against INFO_LOG_LENGTH",
                     is(log.size(), claimed - 1));
      }
    }
    return log;
  }
}

Captured checked_read(Probe& probe, const Object& object, const Text& log, const Int& size,
                      Length length) {
  const ReadingRules& rules = rules_for(size.value, log.size().value);
  probe.clear_errors();
  const Outputs outputs(size);
  Captured captured = probe.attributing_crash_to(
      rules.bounds, [&] { return get_log(probe, object, outputs, size, length); });
  size_t earlier = probe.finding_count();
  const bool has_text =
      expect_well_formed(probe, rules, outputs, captured, length) && size.value > 0;
  probe.attach_dump(earlier, [&] { return outputs.dump(&log.bytes); });
  const bool fits = size.value > log.size().value;
  if (!has_text || (!fits && stopped_at_character(log, captured.text, size.value - 1)))
    return captured;
  const Text expected = fits ? log : log.first(size - 1);
  std::optional<Dump> dump;
  if (captured.text.bytes != expected.bytes) {
    dump = outputs.dump(&log.bytes);
    if (!probe.expect(kRepeatable, "the log after a read",
                      reads(checked_log(probe, object), log))) {
      inconclusive("the log changed between two reads");
    }
  }
  earlier = probe.finding_count();
  probe.expect(rules.text, "the text returned", reads(captured.text, expected));
  probe.attach_dump(earlier, [&] { return *dump; });
  return captured;
}

Text check_every_read(Probe& probe, const Object& object) {
  const Text log = checked_log(probe, object);
  const Int exact = log.size() + 1;
  const Int cut = std::min<int64_t>(log.size().value, 7);
  for (const Int& size : {Int(0), Int(1), cut, log.size(), exact})
    checked_read(probe, object, log, size);
  probe.attributing_to("any-log.read.null-length"_rule, [&] {
    for (const Int& size : {cut, exact}) checked_read(probe, object, log, size, Length::null);
  });
  Text again = checked_log(probe, object);
  probe.expect(kRepeatable, "the log after several reads", reads(again, log));
  return again;
}

Logged object_with_log(Probe& probe, const Getter& getter) {
  // The cheaper recipe first.
  const bool is_pipeline = getter.kind == Kind::pipeline;
  for (const Outcome outcome : {is_pipeline ? Outcome::other_failure : Outcome::failure,
                                is_pipeline ? Outcome::failure : Outcome::other_failure}) {
    Object object = built(probe, getter, outcome);
    if (Text log = checked_log(probe, object); !log.empty()) {
      return {std::move(object), std::move(log)};
    }
  }
  if (const std::optional<Object> object = object_quoting(probe, getter, probe.unique_word())) {
    if (Text log = checked_log(probe, *object); !log.empty()) return {*object, std::move(log)};
  }
  inconclusive("no failure left any text in this kind of log");
}

Logged failed_object(Probe& probe, const Getter& getter) {
  Object object = built(probe, getter, Outcome::failure);
  Text log = checked_log(probe, object);
  return {std::move(object), std::move(log)};
}

Logged object_with_empty_log(Probe& probe, const Getter& getter) {
  Object object = create(probe, getter);
  Text log = checked_log(probe, object);
  probe.expect("any-log.initial.empty"_rule, "a new object's log", reads(log, ""));
  return {std::move(object), std::move(log)};
}

void require_steady_logs(Probe& probe, const Getter& getter, const Rule& in_question) {
  const Logged plain = failed_object(probe, getter);
  const auto require = [&](const Rule& rule, std::string_view what) {
    if (&rule == &in_question) return false;
    if (!probe.expect(rule, what, reads(checked_log(probe, plain.object), plain.log)))
      inconclusive("not even a plain log stays as it is");
    return true;
  };
  if (!require(kRepeatable, "a plain log, read twice")) return;
  status(probe, plain.object);
  if (!require("order.query-waits"_rule, "a plain log after its status was asked for")) return;
  built(probe, getter, Outcome::other_failure);
  require("shader-log.compile.per-object"_rule, "a plain log after another object was built");
}

Text expect_same_log(Probe& probe, const Rule& rule, const Logged& logged, std::string_view when,
                     Text (*reader)(Probe&, const Object&)) {
  Text now = reader(probe, logged.object);
  if (now.bytes != logged.log.bytes) {
    require_steady_logs(probe, *logged.object.getter, rule);
    probe.set_evidence_log(now);
  }
  probe.expect(rule, format("the log {}", when), reads(now, logged.log));
  return now;
}

bool says_anything(const Text& log) { return !trim(log.bytes).empty(); }

}  // namespace infolog
