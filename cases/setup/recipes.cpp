#include "cases/setup/recipes.hpp"

namespace infolog {
namespace {

std::string source_for(const Glsl& glsl, Outcome outcome, const std::string& word) {
  if (outcome == Outcome::other_failure) return glsl.shader("", word + " = true; ");
  return glsl.shader(outcome == Outcome::failure ? "#error " + word + '\n' : declaration_of(word));
}

/// Two shaders that compile but cannot link, for they disagree on the type of a uniform.
void attach_mismatch(Probe& probe, Object& program, const Text& name) {
  for (const Stage* stage : {&kVertex, &kFragment}) {
    attach(probe, program,
           compile(probe, *program.getter, *stage,
                   {mismatch_source(Glsl(probe.context(), *stage), name)}));
  }
}

void arrange_program(Probe& probe, Object& program, Outcome outcome, const std::string& word) {
  detach_all(probe, program);
  if (outcome == Outcome::other_failure) return attach_mismatch(probe, program, word);
  const Getter& getter = *program.getter;
  attach(probe, program,
         compile(probe, getter, kVertex, {source_for(Glsl(probe.context()), outcome, word)}));
  attach(probe, program, stock_shader(probe, getter, Glsl(probe.context(), kFragment)));
}

void arrange_pipeline(Probe& probe, Object& pipeline, Outcome outcome) {
  if (outcome == Outcome::other_failure) {
    if (!pipeline.parts.empty()) {
      probe.call(gl::UseProgramStages, pipeline.name, NAMED(GL_ALL_SHADER_BITS), 0);
    }
    return;
  }
  const Getter& programs = pipeline.getter->sibling(Kind::program);
  if (pipeline.parts.empty()) {
    const auto separable = [&](const char* what, const Stage& stage, const std::string& source) {
      return probe.stock(what,
                         [&] { return create_separable(probe, programs, stage, {source}).name; });
    };
    const std::string name = probe.unique_name();
    pipeline.parts = {separable("a separable vertex program", kVertex,
                                source_for(Glsl(probe.context()), Outcome::success, name)),
                      separable("a separable fragment program with two samplers", kFragment,
                                sampling_source(Glsl(probe.context(), kFragment), name,
                                                {kSampler2D, kSamplerCube}))};
  }
  const Object fragment{&programs, pipeline.parts[1]};
  set_sampler_conflict(probe, fragment, outcome == Outcome::failure);
  unuse(probe, fragment);
  probe.call(gl::UseProgramStages, pipeline.name, NAMED(GL_VERTEX_SHADER_BIT), pipeline.parts[0]);
  probe.call(gl::UseProgramStages, pipeline.name, NAMED(GL_FRAGMENT_SHADER_BIT), pipeline.parts[1]);
}

}  // namespace

Text mismatch_source(const Glsl& glsl, const Text& name) {
  const bool vertex = &glsl.stage() == &kVertex;
  // Both stages use the uniform, because a linker need not compare inactive uniforms.
  const std::string output = vertex                 ? "gl_Position"
                             : glsl.version() < 130 ? "gl_FragColor"
                                                    : "colour";
  // A name that a script has to compute is long, and is spelt out only once.
  const std::string used = name.origin ? "NAME" : name.bytes;
  return glsl.header() + (name.origin ? "#define NAME " + name + "\n" : "") +
         format("uniform {0} {1};\n{2}void main() {{ {3} = vec4({1}); }}\n",
                vertex ? "bool" : "bvec4", used,
                output == "colour" ? "out mediump vec4 colour;\n" : "", output);
}

void arrange(Probe& probe, Object& object, Outcome outcome, const std::string& word) {
  switch (object.kind()) {
    case Kind::shader:
      return set_source(probe, object,
                        {source_for(Glsl(probe.context(), *object.stage), outcome, word)});
    case Kind::program: return arrange_program(probe, object, outcome, word);
    case Kind::pipeline: return arrange_pipeline(probe, object, outcome);
  }
}

std::string rebuild(Probe& probe, Object& object, Outcome outcome) {
  std::string word = probe.unique_word();
  arrange(probe, object, outcome, word);
  build(probe, object);
  return word;
}

Object built(Probe& probe, const Getter& getter, Outcome outcome, const Stage& stage) {
  Object object = create(probe, getter, stage);
  rebuild(probe, object, outcome);
  return object;
}

const Stage& later_stage(const Probe& probe, unsigned choice) {
  std::vector<const Stage*> stages;
  for (const Stage& stage : kStages) {
    if (!stage.is_vertex_or_fragment() && probe.context().has_in_core(stage.need))
      stages.push_back(&stage);
  }
  if (stages.empty()) skip("needs a stage besides vertex and fragment");
  return *stages[choice % stages.size()];
}

Object valid_shader(Probe& probe, const Getter& getter, const Glsl& glsl) {
  return compile(probe, getter, glsl.stage(),
                 {source_for(glsl, Outcome::success, probe.unique_name())});
}

Object stock_shader(Probe& probe, const Getter& getter, const Glsl& glsl) {
  const std::string what = format("a valid {} shader in {}{}", glsl.stage().name, glsl.version(),
                                  getter.is_arb() ? ", by handle" : "");
  return {&getter.sibling(Kind::shader),
          probe.stock(what, [&] { return valid_shader(probe, getter, glsl).name; }), &glsl.stage()};
}

Object link_with_partner(Probe& probe, const Object& shader, const Glsl& glsl) {
  std::vector<Object> shaders = {shader};
  for (const Stage& stage : kStages) {
    const gl::Need* const own = &shader.stage->need;
    const bool is_wanted = &stage.need == own || (&stage == &kFragment && own != &need::compute) ||
                           (&stage == &kVertex && own != &need::compute && own != &need::mesh);
    if (!is_wanted || &stage == shader.stage) continue;
    shaders.push_back(stock_shader(probe, *shader.getter,
                                   Glsl(probe.context(), stage).in_version(glsl.version())));
  }
  return link(probe, *shader.getter, shaders);
}

bool defers_error_to_link(Probe& probe, const Getter& getter, Outcome failure) {
  return probe.context().es &&
         status(probe, built(probe, getter.sibling(Kind::shader), failure)).value == GL_TRUE;
}

void fail_by_inseparable_stage(Probe& probe, const Object& pipeline) {
  Object program =
      create_separable(probe, *pipeline.getter, kVertex,
                       {source_for(Glsl(probe.context()), Outcome::success, probe.unique_word())});
  probe.call(gl::UseProgramStages, pipeline.name, NAMED(GL_VERTEX_SHADER_BIT), program.name);
  set_separable(probe, program, false);
  rebuild(probe, program, Outcome::success);
  build(probe, pipeline);
}

Object sampler_program(Probe& probe, const Getter& getter, const SamplerKind& other,
                       bool in_two_stages) {
  const auto sampling = [&](const Stage& stage, const std::vector<SamplerKind>& samplers) {
    return compile(probe, getter, stage,
                   {sampling_source(Glsl(probe.context(), stage), probe.unique_name(), samplers)});
  };
  Object program =
      in_two_stages
          ? link(probe, getter, {sampling(kFragment, {other}), sampling(kVertex, {kSampler2D})})
          : link_with_partner(probe, sampling(kFragment, {kSampler2D, other}),
                              Glsl(probe.context()));
  if (status(probe, program).value != GL_TRUE) {
    inconclusive("a program with two samplers did not link");
  }
  return program;
}

void point_sampler(Probe& probe, const Object& program, const Text& sampler, int unit) {
  const Commands& commands = program.getter->commands;
  probe.call(commands.set_uniform, probe.get(commands.uniform_location, program.name, sampler),
             unit);
}

void set_sampler_conflict(Probe& probe, const Object& program, bool conflict) {
  use(probe, program);
  point_sampler(probe, program, "flat_map", 1);
  point_sampler(probe, program, "other_map", conflict ? 1 : 2);
}

std::optional<Object> compiled_from(Probe& probe, const Getter& getter, const Text& lines) {
  const Glsl glsl(probe.context());
  const Text source = glsl.header() + lines + glsl.main();
  if (getter.kind == Kind::shader) return compile(probe, getter, kVertex, {source});
  if (getter.id == kProgram && probe.has(need::pipelines)) {
    return create_separable(probe, getter, kVertex, {source});
  }
  return std::nullopt;
}

std::optional<Object> object_quoting(Probe& probe, const Getter& getter, const Text& message) {
  if (std::optional<Object> object = compiled_from(probe, getter, "#error " + message + "\n")) {
    return object;
  }
  constexpr size_t kLongestName = 5000;
  const bool is_name =
      message.bytes.size() <= kLongestName &&
      message.bytes.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
  if (getter.kind != Kind::program || !is_name) return std::nullopt;
  Object program = create(probe, getter);
  attach_mismatch(probe, program, message);
  build(probe, program);
  return program;
}

void load_spirv(Probe& probe, const Object& shader) {
  static constexpr uint32_t kModule[] = {
      0x07230203, 0x00010000, 0,  7,          0,  // magic, version 1.0, generator, id bound, schema
      0x00020011, 1,                              // OpCapability Shader
      0x0003000E, 0,          1,                  // OpMemoryModel Logical GLSL450
      0x0005000F, 0,          1,  0x6E69616D, 0,  // OpEntryPoint Vertex %1 "main"
      0x00040047, 5,          1,  7,              // OpDecorate %5 SpecId 7
      0x00020013, 2,                              // %2 = OpTypeVoid
      0x00030021, 3,          2,                  // %3 = OpTypeFunction %2
      0x00040015, 4,          32, 1,              // %4 = OpTypeInt 32 1
      0x00040032, 4,          5,  0,              // %5 = OpSpecConstant %4 0
      0x00050036, 2,          1,  0,          3,  // %1 = OpFunction %2 None %3
      0x000200F8, 6,                              // %6 = OpLabel
      0x000100FD,                                 // OpReturn
      0x00010038,                                 // OpFunctionEnd
  };
  const Integers words({std::begin(kModule), std::end(kModule)});
  load_shader_binary(probe, shader,
                     {GL_SHADER_BINARY_FORMAT_SPIR_V, words.pointer(), sizeof(kModule)});
}

void specialize(Probe& probe, const Object& shader, const Text& entry_point, GLuint constant) {
  const Integers list({constant});
  probe.call(gl::SpecializeShader, shader.name, entry_point, 1, list.pointer(), list.pointer());
}

std::optional<Int> binary_format(Probe& probe) {
  constexpr int64_t kMostFormats = 1000;
  const int64_t count =
      probe.has(need::binaries) ? integer(probe, GL_NUM_PROGRAM_BINARY_FORMATS).value : 0;
  if (count <= 0 || count > kMostFormats) return std::nullopt;
  const Pointer list = probe.memory(kMostFormats * sizeof(GLint));
  probe.call(gl::GetIntegerv, GL_PROGRAM_BINARY_FORMATS, list);
  return Int(*static_cast<const GLint*>(list.address), {Op::integer_in, list.origin.number});
}

Binary binary_of(Probe& probe, const Object& program) {
  if (!binary_format(probe)) skip("needs a program binary format");
  const Int size = query(probe, program, GL_PROGRAM_BINARY_LENGTH).number();
  if (size.value <= 0 || std::cmp_greater(size.value, kLogLimit)) {
    inconclusive("the driver hands out no program binary");
  }
  const Pointer data = probe.memory(size);
  const Outputs outputs(0);
  const Captured format = probe.capture(outputs, gl::GetProgramBinary, program.name, size, nullptr,
                                        outputs.number(), data);
  return {format.number(), data, size};
}

Binary junk_binary(Probe& probe) {
  constexpr int kSize = 4096;
  const std::optional<Int> format = binary_format(probe);
  if (!format) skip("needs a program binary format");
  return {*format, probe.memory(kSize), kSize};
}

void load_shader_binary(Probe& probe, const Object& shader, const Binary& binary) {
  probe.call(gl::ShaderBinary, 1, Integers({shader.name}).pointer(), binary.format, binary.data,
             binary.size);
}

void load_binary(Probe& probe, const Object& program, const Binary& binary) {
  probe.call(gl::ProgramBinary, program.name, binary.format, binary.data, binary.size);
}

}  // namespace infolog
