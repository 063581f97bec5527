// Two threads in one share group that really run at once, and change only objects of their own. The
// first thread's builds fail and the second's succeed, so that neither can pass for the other.
#include "cases/checks/refusing.hpp"
#include "cases/search/trial.hpp"
#include "harness/base/race.hpp"
#include "harness/results/diagnostics.hpp"

namespace infolog::search {
namespace {

constexpr const Rule& kOwnObjects = "threads.own-objects"_rule;

using Lap = std::function<void()>;

/// Objects that both threads use, and neither changes. The first to need one makes it.
struct Common {
  std::map<Kind, Object> with_logs;
  std::vector<Object> valid_shaders;
};

/// One of the two threads.
struct Runner {
  Probe& probe;
  const Getter& shaders;
  bool is_first;
  std::string word;
  std::string others_word;
  Common& common;

  [[nodiscard]] const Getter& programs() const { return shaders.sibling(Kind::program); }
  /// In one string, or in two, which a driver has to join.
  [[nodiscard]] std::vector<Text> source(bool is_split) const {
    const Glsl glsl(probe.context());
    const Text start = glsl.header() + "#define OWN " + word + '\n';
    const Text rest = (is_first ? "#error " + word + '\n' : declaration_of("OWN")) + glsl.main();
    return is_split ? std::vector{start, rest} : std::vector<Text>{start.bytes + rest.bytes};
  }
};

Captured read_log(Probe& probe, const Object& object) {
  constexpr int kRoomForLog = 2048;
  const Int size = room_for(0, kRoomForLog);
  Captured read = get_log(probe, object, Outputs(size), size);
  if (read.text.size().value >= kRoomForLog - 1) inconclusive("the log is too long for a race");
  return read;
}

/// Its two samplers are on one unit or, for the second thread, on two. It is separable if it can
/// be, which takes fewer calls.
Object own_sampler_program(const Runner& runner, const Getter& programs) {
  Probe& probe = runner.probe;
  Object program =
      programs.is_arb() || !probe.has(need::pipelines)
          ? sampler_program(probe, programs)
          : create_separable(probe, programs, kFragment,
                             {sampling_source(Glsl(probe.context(), kFragment), runner.word,
                                              {kSampler2D, kSamplerCube})});
  set_sampler_conflict(probe, program, runner.is_first);
  return program;
}

Object own_pipeline(const Runner& runner) {
  Probe& probe = runner.probe;
  probe.require(need::pipelines);
  Object pipeline = reserve_pipeline(probe, getter_with(kPipeline));
  const Object program = own_sampler_program(runner, getter_with(kProgram));
  probe.call(gl::UseProgramStages, pipeline.name, NAMED(GL_FRAGMENT_SHADER_BIT), program.name);
  build(probe, pipeline);
  return pipeline;
}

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

/// Does `write` over and over. A log may hold a time or a name, so it is only held to quoting the
/// threads' words and its line as it first did, and to staying empty or not.
Lap writing(const Runner& runner, const std::function<Object()>& write, GLenum status_name) {
  Probe& probe = runner.probe;
  write();  // A driver may remark on any build but the first.
  const Object first = write();
  const Text log = read_log(probe, first).text;
  const Int first_status = query(probe, first, status_name).number();
  const std::vector<Diagnostic> messages = parse_diagnostics(log.bytes);
  const size_t line_at = !messages.empty() && messages[0].line ? messages[0].line_offset : 0;
  return [=, &probe] {
    const Object object = write();
    const Text now = read_log(probe, object).text;
    probe.expect(kOwnObjects, "the status",
                 is(query(probe, object, status_name).number(), first_status));
    probe.expect(kOwnObjects, "the log, for the other thread's word",
                 omits(now, runner.others_word));
    // A cache may take the remarks out of a good build's log at any time.
    if (!runner.is_first) return;
    probe.expect(kOwnObjects, "how often the log quotes its own word",
                 is(occurrences(now, runner.word), occurrences(log, runner.word)));
    probe.expect(kOwnObjects, "bytes in the log", at_least(now.size(), log.first(1).size()));
    if (line_at != 0 && now.bytes.size() > line_at)
      probe.expect(kOwnObjects, "the line in the message",
                   is(number_at(now, line_at), number_at(log, line_at)));
  };
}

/// For `writing`: a command that always writes the same object's log.
auto repeating(Probe& probe, const Object& object, void (*command)(Probe&, const Object&)) {
  return [&probe, object, command] {
    command(probe, object);
    return object;
  };
}

Lap compiling(const Runner& runner) {
  const Object shader = create(runner.probe, runner.shaders);
  const auto compile_anew = [runner, shader] {
    set_source(runner.probe, shader, runner.source(true));
    build(runner.probe, shader);
    return Object(shader);
  };
  return writing(runner, compile_anew, GL_COMPILE_STATUS);
}

Lap releasing(const Runner& runner) {
  runner.probe.require(need::es2_commands);
  if (runner.is_first) return compiling(runner);
  return [&probe = runner.probe, compile = compiling(runner)] {
    compile();
    probe.call(gl::ReleaseShaderCompiler);
  };
}

/// For a `write` that makes a new object each time, so that a command which is dropped shows too.
Lap creating(const Runner& runner, const std::function<Object()>& write, GLenum status_name) {
  const auto latest = std::make_shared<std::optional<Object>>();
  const Lap lap = writing(
      runner, [latest, write] { return *(*latest = write()); }, status_name);
  return [&probe = runner.probe, latest, lap] {
    lap();
    destroy(probe, **latest);
  };
}

Lap linking(const Runner& runner) {
  std::vector<Object> shaders;
  for (const Stage* stage : {&kVertex, &kFragment}) {
    const Glsl glsl(runner.probe.context(), *stage);
    shaders.push_back(
        compile(runner.probe, runner.shaders, *stage,
                {runner.is_first ? mismatch_source(glsl, runner.word) : glsl.shader("")}));
  }
  return creating(
      runner, [runner, shaders] { return link(runner.probe, runner.shaders, shaders); },
      GL_LINK_STATUS);
}

Lap linking_same_shaders(const Runner& runner) {
  Probe& probe = runner.probe;
  if (runner.common.valid_shaders.empty()) {
    for (const Stage* stage : {&kVertex, &kFragment})
      runner.common.valid_shaders.push_back(
          valid_shader(probe, runner.shaders, Glsl(probe.context(), *stage)));
    probe.call(gl::Finish);
  }
  const Object program = link(probe, runner.shaders, runner.common.valid_shaders);
  return [&probe, program, was_linked = status(probe, program)] {
    build(probe, program);
    probe.expect(kOwnObjects, "LINK_STATUS", is(status(probe, program), was_linked));
  };
}

Lap validating(const Runner& runner) {
  const Object program = own_sampler_program(runner, runner.programs());
  return writing(runner, repeating(runner.probe, program, validate), GL_VALIDATE_STATUS);
}

Lap validating_pipeline(const Runner& runner) {
  return writing(runner, repeating(runner.probe, own_pipeline(runner), validate),
                 GL_VALIDATE_STATUS);
}

Lap creating_programs(const Runner& runner) {
  runner.probe.require(need::pipelines);
  const auto create_program = [runner] {
    return create_separable(runner.probe, getter_with(kProgram), kVertex, runner.source(true));
  };
  return creating(runner, create_program, GL_LINK_STATUS);
}

Lap creating_shaders(const Runner& runner) {
  return [runner, &probe = runner.probe] {
    const Object shader = create(probe, runner.shaders);
    const Text log = read_log(probe, shader).text;
    set_source(probe, shader, runner.source(false));
    build(probe, shader);
    destroy(probe, shader);
    probe.expect(kOwnObjects, "a new shader's log", reads(log, ""));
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

struct Row {
  StepKind kind;
  Lap (*prepare)(const Runner&) = nullptr;
  int laps = 0;
};

using enum Role;

const Row kRows[] = {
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
    {{"compile", command, "compiles"}, compiling, 40},
    {{"release_compiler", command, "glReleaseShaderCompiler"}, releasing, 30},
    {{"link", command, "links"}, linking, 20},
    {{"link_same_shaders", command, "links of the same shaders"}, linking_same_shaders, 20},
    {{"validate", command, "validations of a program"}, validating, 300},
    {{"validate_pipeline", command, "validations of a pipeline"}, validating_pipeline, 300},
    {{"create_program", command, "glCreateShaderProgramv"}, creating_programs, 20},
    {{"create", command, "shaders that are created and deleted"}, creating_shaders, 30},
    {{"arb", setting, "the entry points of ARB_shader_objects"}},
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
    const std::array words = {recorder.unique_word(), recorder.unique_word()};
    const std::array racers = {rows.front(), rows.back()};
    std::array<Lap, 2> laps;
    Common common;
    for (const int thread : {0, 1}) {
      recorder.switch_context(contexts[thread]);
      laps[thread] = racers[thread]->prepare(
          {recorder, shaders, thread == 0, words[thread], words[1 - thread], common});
      recorder.clear_errors();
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
