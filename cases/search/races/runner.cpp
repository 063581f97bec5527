#include "cases/search/races/runner.hpp"

namespace infolog::search {

Captured read_log(Probe& probe, const Object& object) {
  constexpr int kRoomForLog = 2048;
  const Int size = room_for(0, kRoomForLog);
  Captured read = get_log(probe, object, Outputs(size), size);
  if (read.text.size().value >= kRoomForLog - 1) inconclusive("the log is too long for a race");
  return read;
}

/// It is separable if it can be, which takes fewer calls.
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

}  // namespace infolog::search
