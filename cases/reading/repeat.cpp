// Reading a log changes nothing.
#include "cases/checks/reading.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

struct Repeat {
  Description description;
  int size;  ///< Of the buffer, or -1 to ask for the length alone.
  int times;
};

/// These reads are not judged themselves: what counts is the log that they leave behind.
void leaves_log_alone(Probe& probe, const Getter& getter, const Repeat& row) {
  const Logged logged = object_with_log(probe, getter);
  const Int status_before = status(probe, logged.object);
  const Outputs outputs(std::max(row.size, 0));
  for (int i = 0; i < row.times; ++i) {
    row.size < 0 ? query(probe, logged.object, GL_INFO_LOG_LENGTH)
                 : get_log(probe, logged.object, outputs, row.size);
  }
  const Rule& rule = "any-log.read.repeatable"_rule;
  probe.attributing_to(rule, [&] { expect_same_log(probe, rule, logged, "after being read"); });
  probe.expect(rule, "the status after a read", is(status(probe, logged.object), status_before));
}

void answers_alike_many_times(Probe& probe, const Getter& getter) {
  const Logged logged = object_with_log(probe, getter);
  const Rule& rule = "any-log.read.repeatable"_rule;
  probe.attributing_to(rule, [&] {
    // Past where a counter of eight bits would wrap.
    for (int i = 0; i < 260; ++i) {
      expect_same_log(probe, rule, logged, "read once more");
    }
  });
}

/// A driver that makes its log on demand must not make it to the size of the first buffer.
void first_read_may_be_cut(Probe& probe, const Getter& getter) {
  constexpr int kSmall = 4;
  if (failed_object(probe, getter).log.size().value < 4 * kSmall)
    inconclusive("the failure left too little text to cut");
  const Object object = built(probe, getter, Outcome::failure);
  get_log(probe, object, Outputs(kSmall), kSmall);
  probe.expect("any-log.read.repeatable"_rule, "the size of the log after a cut read",
               at_least(checked_log(probe, object).size(), kSmall));
}

void fills_the_same_buffer_again(Probe& probe, const Getter& getter) {
  const Logged logged = object_with_log(probe, getter);
  Outputs outputs(logged.log.size() + 2);
  const Text first = get_log(probe, logged.object, outputs, outputs.size()).text;

  probe.refill(outputs);
  const Text second = get_log(probe, logged.object, outputs, outputs.size()).text;
  if (first.bytes != logged.log.bytes) inconclusive("not even the first read gave the log");
  probe.expect("any-log.read.repeatable"_rule, "the text of the second read",
               reads(second, logged.log));
}

void leaves_success_alone(Probe& probe, const Getter& getter) {
  const Object object = built(probe, getter, Outcome::success);
  const Int before = status(probe, object);
  check_every_read(probe, object);
  probe.expect("any-log.read.repeatable"_rule, "the status after a read",
               is(status(probe, object), before));
}

}  // namespace

void add_repeat_cases(Catalog& catalog) {
  const Rules repeatable = {"any-log.read.repeatable"_rule};
  catalog.family("repeat", leaves_log_alone)
      .add({
          {.description = {"after_whole", "A log is the same after it was read whole.", repeatable},
           .size = 3000,
           .times = 2},
          {.description = {"after_cut", "A log is the same after part of it was read.", repeatable},
           .size = 5,
           .times = 2},
          {.description = {"after_one", "A log is the same after a read with bufSize 1.",
                           repeatable},
           .size = 1,
           .times = 1},
          {.description = {"after_zero", "A log is the same after a read with bufSize 0.",
                           repeatable},
           .size = 0,
           .times = 1},
          {.description = {"after_length", "A log is the same after its length was asked for.",
                           repeatable},
           .size = -1,
           .times = 3},
      });
  catalog.family("repeat").add({
      {{"many_times", "A log is the same for 260 reads.", repeatable}, answers_alike_many_times},
      {{"same_buffer", "A second read into the very same buffer fills it again.", repeatable},
       fills_the_same_buffer_again},
      {{"first_cut", "A log is still whole if its first read is truncated.", repeatable},
       first_read_may_be_cut},
      {{"after_success", "Reading leaves a successful status alone.", repeatable},
       leaves_success_alone},
  });
}

}  // namespace infolog
