// Laps that read, or are refused.
#include "cases/search/races/runner.hpp"

namespace infolog::search {
namespace {

/// The threads' logs differ in their words and in their lengths.
Object with_own_log(const Runner& runner, Kind kind) {
  if (kind == Kind::pipeline) return own_pipeline(runner);
  return object_quoting(runner.probe, runner.shaders.sibling(kind),
                        runner.word + (runner.is_first ? "" : "andmore"))
      .value();
}

template <Kind kind>
Lap reading(const Runner& runner) {
  Probe& probe = runner.probe;
  const Object object = with_own_log(runner, kind);
  return [&probe, object, log = read_log(probe, object).text] {
    const Captured read = read_log(probe, object);
    probe.expect(kOwnObjects, "the log", reads(read.text, log));
    probe.expect(kOwnObjects, "the length returned", is(read.number(), log.size()));
  };
}

/// Its log is long, since a driver may copy one piece by piece.
Object common_object(const Runner& runner, Kind kind) {
  if (!runner.common.with_logs.contains(kind)) {
    const Text message = runner.word + repeat("long", 75);
    runner.common.with_logs.emplace(
        kind, object_quoting(runner.probe, runner.shaders.sibling(kind), message).value());
  }
  return runner.common.with_logs.at(kind);
}

/// One thread reads all of the log, and the other a part.
template <Kind kind>
Lap reading_together(const Runner& runner) {
  Probe& probe = runner.probe;
  const auto read = [&probe, object = common_object(runner, kind), is_cut = runner.is_first] {
    constexpr int kCut = 6;
    const Int size = room_for(0, kCut);
    return is_cut ? get_log(probe, object, Outputs(size), size) : read_log(probe, object);
  };
  probe.call(gl::Finish);
  return [&probe, read, first = read()] {
    const Captured now = read();
    probe.expect(kOwnObjects, "the log", reads(now.text, first.text));
    probe.expect(kOwnObjects, "the length returned", is(now.number(), first.number()));
  };
}

/// One thread reads a shader's log, while the other links its own program from that shader.
Lap reading_beside_link(const Runner& runner) {
  if (runner.is_first) return reading_together<Kind::shader>(runner);
  Probe& probe = runner.probe;
  const Object program = link(probe, runner.shaders, {common_object(runner, Kind::shader)});
  return [&probe, program] {
    build(probe, program);
    probe.expect(kOwnObjects, "LINK_STATUS", is(status(probe, program), GL_FALSE));
  };
}

Lap asking_lengths(const Runner& runner) {
  Probe& probe = runner.probe;
  const std::array objects = {with_own_log(runner, Kind::shader),
                              with_own_log(runner, Kind::program)};
  const std::array lengths = {query(probe, objects[0], GL_INFO_LOG_LENGTH).number(),
                              query(probe, objects[1], GL_INFO_LOG_LENGTH).number()};
  return [&probe, objects, lengths] {
    for (size_t i = 0; i < objects.size(); ++i)
      probe.expect(kOwnObjects, "INFO_LOG_LENGTH",
                   is(query(probe, objects[i], GL_INFO_LOG_LENGTH).number(), lengths[i]));
  };
}

/// One thread reads its log, while the other's objects come and go.
Lap reading_beside_deletion(const Runner& runner) {
  if (runner.is_first) return reading<Kind::shader>(runner);
  return [&probe = runner.probe, &shaders = runner.shaders] {
    for (const Kind kind : {Kind::shader, Kind::program})
      destroy(probe, create(probe, shaders.sibling(kind)));
  };
}

Lap refusing(const Runner& runner) {
  Probe& probe = runner.probe;
  probe.require(need::errors);
  return [&probe, shader = create(probe, runner.shaders), is_first = runner.is_first] {
    const Int size = room_for(0, kBufferSize);
    get_log(probe, shader, Outputs(size), is_first ? -1 : size);
    const Errors errors = probe.errors();
    probe.expect(kOwnObjects, "the error",
                 is_first ? raised(errors, GL_INVALID_VALUE) : none(errors));
    if (is_first || shader.getter->is_arb()) return;
    get_log(probe, {&other_getter(*shader.getter), shader.name}, Outputs(size), size);
    probe.expect(kOwnObjects, "the error", raised(probe.errors(), GL_INVALID_OPERATION));
  };
}

using enum Role;

const RaceRow kRows[] = {
    {{"read_shader", command, "reads of a shader's log"}, reading<Kind::shader>, 300},
    {{"read_program", command, "reads of a program's log"}, reading<Kind::program>, 300},
    {{"read_pipeline", command, "reads of a pipeline's log"}, reading<Kind::pipeline>, 300},
    {{"read_one_shader", command, "reads of the same shader's log"},
     reading_together<Kind::shader>,
     300},
    {{"read_one_program", command, "reads of the same program's log"},
     reading_together<Kind::program>,
     300},
    {{"read_beside_link", command, "reads of a shader that is being linked"},
     reading_beside_link,
     100},
    {{"read_beside_deletion", command, "reads while other objects are deleted"},
     reading_beside_deletion,
     300},
    {{"length", command, "length queries"}, asking_lengths, 300},
    {{"refuse", command, "reads that are refused"}, refusing, 300},
};

}  // namespace

std::span<const RaceRow> reading_races() { return kRows; }

}  // namespace infolog::search
