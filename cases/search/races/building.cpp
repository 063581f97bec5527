// Laps that compile, link and validate.
#include "cases/search/races/runner.hpp"
#include "harness/results/diagnostics.hpp"

namespace infolog::search {
namespace {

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

using enum Role;

const RaceRow kRows[] = {
    {{"compile", command, "compiles"}, compiling, 40},
    {{"release_compiler", command, "glReleaseShaderCompiler"}, releasing, 30},
    {{"link", command, "links"}, linking, 20},
    {{"link_same_shaders", command, "links of the same shaders"}, linking_same_shaders, 20},
    {{"validate", command, "validations of a program"}, validating, 300},
    {{"validate_pipeline", command, "validations of a pipeline"}, validating_pipeline, 300},
    {{"create_program", command, "glCreateShaderProgramv"}, creating_programs, 20},
    {{"create", command, "shaders that are created and deleted"}, creating_shaders, 30},
};

}  // namespace

std::span<const RaceRow> building_races() { return kRows; }

}  // namespace infolog::search
