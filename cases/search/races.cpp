// Two threads in one share group that really run at once, each on objects of its own.
#include "cases/checks/refusing.hpp"
#include "cases/search/trial.hpp"
#include "harness/base/race.hpp"

namespace infolog::search {
namespace {

using Lap = std::function<void()>;

constexpr const Rule& kOwnObjects = "threads.own-objects"_rule;
constexpr int kBuffer = 1024;

Text text_of(Probe& probe, const Object& object) {
  return get_log(probe, object, Outputs(kBuffer), kBuffer).text;
}

/// The threads' logs differ in their words and in their lengths.
Logged own_log(Probe& probe, const Getter& getter, int thread) {
  Object object =
      getter.kind == Kind::pipeline
          ? built(probe, getter, thread == 0 ? Outcome::failure : Outcome::other_failure)
          : quoting(probe, getter, probe.unique_word() + std::string(1 + 9 * thread, 'a')).value();
  Text log = text_of(probe, object);
  if (log.size().value >= kBuffer - 1) inconclusive("the log is too long for a race");
  return {std::move(object), std::move(log)};
}

template <Kind kind>
Lap reading(Probe& probe, const Getter& shaders, int thread) {
  if (kind == Kind::pipeline) probe.require(need::pipelines);
  const Logged own = own_log(
      probe, kind == Kind::pipeline ? getter_with(kPipeline) : shaders.sibling(kind), thread);
  return [&probe, own] {
    const Captured read = get_log(probe, own.object, Outputs(kBuffer), kBuffer);
    probe.expect(kOwnObjects, "the log", reads(read.text, own.log));
    probe.expect(kOwnObjects, "the length returned", is(read.number(), own.log.size()));
  };
}

Lap asking_lengths(Probe& probe, const Getter& shaders, int thread) {
  const std::array objects = {own_log(probe, shaders, thread).object,
                              own_log(probe, shaders.sibling(Kind::program), thread).object};
  const std::array lengths = {query(probe, objects[0], GL_INFO_LOG_LENGTH).number(),
                              query(probe, objects[1], GL_INFO_LOG_LENGTH).number()};
  return [&probe, objects, lengths] {
    for (size_t i = 0; i < objects.size(); ++i)
      probe.expect(kOwnObjects, "INFO_LOG_LENGTH",
                   is(query(probe, objects[i], GL_INFO_LOG_LENGTH).number(), lengths[i]));
  };
}

/// Builds the object over and over. Only what every such log must or must not quote is asked for.
Lap rebuilding(Probe& probe, const Object& object, const std::string& word) {
  build(probe, object);
  const Int first_status = status(probe, object);
  const Int quotes = occurrences(text_of(probe, object), word);
  return [&probe, object, word, first_status, quotes] {
    build(probe, object);
    probe.expect(kOwnObjects, "how often the log quotes its own word",
                 is(occurrences(text_of(probe, object), word), quotes));
    probe.expect(kOwnObjects, "the status", is(status(probe, object), first_status));
  };
}

template <Kind kind>
Lap building(Probe& probe, const Getter& shaders, int /*thread*/) {
  Object object = create(probe, shaders.sibling(kind));
  const std::string word = probe.unique_word();
  arrange(probe, object, kind == Kind::shader ? Outcome::failure : Outcome::other_failure, word);
  return rebuilding(probe, object, word);
}

Lap creating(Probe& probe, const Getter& shaders, int /*thread*/) {
  const Text source = Glsl(probe.context()).shader("#error " + probe.unique_word() + '\n');
  return [&probe, &shaders, source] {
    const Object shader = create(probe, shaders);
    const Text log = text_of(probe, shader);
    set_source(probe, shader, {source});
    build(probe, shader);
    destroy(probe, shader);
    probe.expect(kOwnObjects, "a new shader's log", reads(log, ""));
  };
}

Lap refusing(Probe& probe, const Getter& shaders, int thread) {
  probe.require(need::errors);
  const Object shader = create(probe, shaders);
  return [&probe, shader, thread] {
    get_log(probe, shader, Outputs(kRoom), thread == 0 ? -1 : kRoom);
    const Errors errors = probe.errors();
    probe.expect(kOwnObjects, "the error",
                 thread == 0 ? raised(errors, GL_INVALID_VALUE) : none(errors));
  };
}

struct Row {
  StepKind kind;
  Lap (*prepare)(Probe&, const Getter& shaders, int thread) = nullptr;
  int laps = 0;
};

const Row kRows[] = {
    {{"read_shader", Role::command, "reads of a shader's log"}, reading<Kind::shader>, 300},
    {{"read_program", Role::command, "reads of a program's log"}, reading<Kind::program>, 300},
    {{"read_pipeline", Role::command, "reads of a pipeline's log"}, reading<Kind::pipeline>, 300},
    {{"length", Role::command, "length queries"}, asking_lengths, 300},
    {{"refuse", Role::command, "reads that are refused"}, refusing, 300},
    {{"compile", Role::command, "compiles"}, building<Kind::shader>, 60},
    {{"link", Role::command, "links"}, building<Kind::program>, 40},
    {{"create", Role::command, "shaders that are created and deleted"}, creating, 40},
    {{"arb", Role::setting, "the entry points of ARB_shader_objects"}},
};

/// The first step is one thread's and the last the other's.
void play(Probe& probe, const Steps& steps) {
  if (usable_cores() < 2) skip("needs two cores");
  if (steps.empty()) inconclusive("there is nothing to race");
  std::vector<const Row*> rows;
  for (const Step& step : steps) {
    if (kRows[step.kind].prepare != nullptr) rows.push_back(&kRows[step.kind]);
  }
  const Getter& shaders = getter_with(rows.size() < steps.size() ? kArbShader : kShader);
  probe.require(shaders.need);
  if (rows.empty()) rows.push_back(kRows);
  probe.race(kOwnObjects, [&](Probe& recorder) {
    const std::array contexts = {ContextKind::main, ContextKind::sharing};
    const std::array racers = {rows.front(), rows.back()};
    std::array<Lap, 2> laps;
    for (const int thread : {0, 1}) {
      recorder.switch_context(contexts[thread]);
      laps[thread] = racers[thread]->prepare(recorder, shaders, thread);
      recorder.forget_errors();
    }
    for (const int thread : {0, 1}) {
      recorder.switch_context(contexts[thread]);
      recorder.record_lap(std::min(racers[0]->laps, racers[1]->laps), laps[thread]);
    }
  });
}

}  // namespace

const Generator& races() {
  static const Generator generator = [] {
    Generator made{.name = "race",
                   .most_kinds = 2,
                   .most_steps = 1,
                   .names_last_command = false,
                   .rules = {kOwnObjects},
                   .play = play};
    for (const Row& row : kRows) made.kinds.push_back(row.kind);
    return made;
  }();
  return generator;
}

}  // namespace infolog::search
