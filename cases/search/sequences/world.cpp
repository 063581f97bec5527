#include "cases/search/sequences/world.hpp"

#include "cases/checks/refusing.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

std::string varying_mismatch_source(const Glsl& glsl, const std::string& word) {
  const bool is_old = glsl.version() < 130;
  if (&glsl.stage() == &kVertex) {
    return glsl.shader(format("{} vec2 {};\n", is_old ? "varying" : "out", word),
                       word + " = vec2(1); ");
  }
  return glsl.shader(
      format("{} {}vec4 {};\n", is_old ? "varying" : "in", glsl.es() ? "mediump " : "", word),
      format("if ({}.x > 0.5) discard; ", word));
}

void capture_unknown_name(Probe& probe, const Object& program, bool captures) {
  const std::vector<Text> names = {"never_declared"};
  probe.call(gl::TransformFeedbackVaryings, program.name, captures ? 1 : 0,
             Strings(names).pointer(), GL_INTERLEAVED_ATTRIBS);
}

/// Gives the program those options for its next link that differ from a new program's.
void set_link_options(Probe& probe, const Object& program, const ModelObject& wanted) {
  if (wanted.is_separable) set_separable(probe, program, true);
  if (wanted.captures_unknown_name) capture_unknown_name(probe, program, true);
}

}  // namespace

bool World::reports_errors() const {
  return probe.has(need::errors) && setting.context != ContextKind::no_error;
}

const Stage& World::stage_of(Slot shader) const {
  return shader == kFragmentShader ? kFragment
         : shader == kThirdShader  ? *setting.third_stage
                                   : kVertex;
}

std::string World::text_of(const Source& source, const Stage& stage) const {
  const Glsl glsl(probe.context(), stage);
  const std::string& word = source.word;
  const bool is_vertex = &stage == &kVertex;
  switch (source.sort) {
    case Sort::warning: return warning_source(glsl, word);
    case Sort::built_ins:
      return format("{}void main() {{ {} }}\n", declaration_of(word),
                    is_vertex ? "gl_FrontColor = gl_TexCoord[1] = gl_Position = gl_Vertex;"
                              : "gl_FragColor = gl_Color + gl_TexCoord[1];");
    case Sort::samplers: return sampling_source(glsl, word, {kSampler2D, kSamplerCube});
    case Sort::uniform: return mismatch_source(glsl, word).bytes;
    case Sort::varying: return varying_mismatch_source(glsl, word);
    case Sort::non_ascii:
      return glsl.shader("#error " + word + " \xC3\xA9\xE2\x82\xAC\xF0\x9F\x99\x82\n");
    case Sort::position:
    case Sort::misplaced_position:
      return format("{}{}void main() {{ gl_Position = vec4(0); }}\n",
                    Glsl(probe.context()).header(), declaration_of(word));
    case Sort::no_main:
      return format("{}#extension GL_{} : warn\n{}", glsl.header(), word, declaration_of(word));
    case Sort::oversized:
      return glsl.shader(format("uniform vec4 {}[4200];\nuniform int at;\n", word),
                         format("gl_PointSize = {}[at].x; ", word));
    case Sort::looping:
      return glsl.shader(format("uniform {}int {};\n", glsl.es() ? "mediump " : "", word),
                         format("for (int i = 0; i < {0}; ++i) if (i * i == {0}) discard; ", word));
    case Sort::empty: return "";
    case Sort::directive: return glsl.shader("#error " + word + '\n');
    case Sort::long_directive:
      return glsl.shader(repeat("#error " + word + repeat(" and so on", 20) + "\n", 6).bytes);
    case Sort::unknown_name: return glsl.shader("", word + " = true; ");
    case Sort::many_names: return glsl.shader("", repeat(word + " = true;\n", 3).bytes);
    default: return glsl.shader(declaration_of(word));
  }
}

/// Its word differs from any other control's, so that no cache answers for it.
std::string World::control_text_of(const Source& source, const Stage& stage) const {
  return text_of({source.sort, format("{}_{}", source.word, controls_)}, stage);
}

World::Remake World::then(Remake remake, std::function<void(Object&)> command) {
  return [remake = std::move(remake), command = std::move(command)] {
    Object control = remake();
    command(control);
    return control;
  };
}

std::function<void(Object&)> World::shaders_attacher(Slot program) {
  std::vector<Remake> shaders;
  for (const Slot shader : model[program].shaders) shaders.push_back(tracked_[shader].remake);
  return [this, shaders](Object& control) {
    detach_all(probe, control);
    for (const Remake& shader : shaders) attach(probe, control, shader());
  };
}

void World::put(Slot slot, Object made) {
  const Remake remake = [this, getter = made.getter, slot] {
    return create(probe, *getter, stage_of(slot));
  };
  tracked_[slot] = {.object = std::move(made), .remake = remake, .rewrite = remake};
}

Object& World::object(Slot slot) {
  if (!model[slot].exists) {
    put(slot, create(probe, setting.getter->sibling(kind_of(slot)), stage_of(slot)));
    model.create(slot);
  }
  return *tracked_[slot].object;
}

void World::set_source(Slot shader, const Source& source) {
  infolog::set_source(probe, object(shader), {text_of(source, stage_of(shader))});
  model.set_source(shader, source);
}

void World::compile(Slot shader, void (*command)(Probe&, const Object&)) {
  command(probe, object(shader));
  model.compile(shader);
  Tracked& tracked = tracked_[shader];
  tracked.remake = [this, shader, command, source = model[shader].source] {
    Object control = create(probe, *setting.getter, stage_of(shader));
    if (source.sort != Sort::none)
      infolog::set_source(probe, control, {control_text_of(source, stage_of(shader))});
    command(probe, control);
    return control;
  };
  // A driver may remark on any build but the first.
  tracked.rewrite = then(tracked.remake, [this, command](Object& it) { command(probe, it); });
}

void World::compile(Slot shader, const Source& source) {
  set_source(shader, source);
  compile(shader);
}

void World::set_attached(Slot program, Slot shader, bool attached) {
  if (attached ? !model.can_attach(program, shader) : !model[program].holds(shader)) return;
  const Commands& commands = setting.getter->commands;
  const Int holder = object(program).name;
  probe.call(attached ? commands.attach : commands.detach, holder, object(shader).name);
  model.set_attached(program, shader, attached);
  remove_deleted();
}

void World::link(Slot program) {
  build(probe, object(program));
  model.link(program);
  tracked_[program].has_open_link = !model[program].status;

  Tracked& tracked = tracked_[program];
  tracked.remake =
      [this, attach_shaders = shaders_attacher(program),
       options = ModelObject{.is_separable = model[program].is_separable,
                             .captures_unknown_name = model[program].captures_unknown_name}] {
        Object control = create(probe, setting.getter->sibling(Kind::program));
        set_link_options(probe, control, options);
        attach_shaders(control);
        build(probe, control);
        return control;
      };
  tracked.rewrite = then(tracked.remake, [this](Object& it) { build(probe, it); });
}

void World::toggle_separable(Slot program) {
  const Object& changed = object(program);
  set_separable(probe, changed, model[program].is_separable = !model[program].is_separable);
  model.other_command(program);
}

void World::toggle_capture(Slot program) {
  const Object& changed = object(program);
  bool& captures = model[program].captures_unknown_name;
  capture_unknown_name(probe, changed, captures = !captures);
  model.other_command(program);
}

void World::link_pair(Slot program, const Source& vertex, const Source& fragment) {
  if (model[program].is_separable) toggle_separable(program);
  if (model[program].captures_unknown_name) toggle_capture(program);
  set_attached(program, kThirdShader, false);
  for (const Slot shader : {kVertexShader, kFragmentShader}) {
    compile(shader, shader == kVertexShader ? vertex : fragment);
    set_attached(program, shader, true);
  }
  link(program);
}

void World::create_program(Slot program, const Source& source) {
  put(program, create_separable(probe, *setting.getter, kVertex, {text_of(source, kVertex)}));
  model.create_program(program, source);
  tracked_[program].remake = tracked_[program].rewrite = [this, source] {
    return create_separable(probe, *setting.getter, kVertex, {control_text_of(source, kVertex)});
  };
}

void World::load_binary(Slot program, bool is_its_own) {
  const auto load = [this, is_its_own](Object& it) {
    infolog::load_binary(probe, it, is_its_own ? binary_of(probe, it) : junk_binary(probe));
  };
  load(object(program));
  model.load_binary(program, is_its_own);
  // Whether the options for the next link outlast a load is left open.
  set_link_options(probe, object(program), model[program]);
  tracked_[program].has_open_link = false;
  const Remake create_new = [this] { return create(probe, getter_with(kProgram)); };
  Tracked& tracked = tracked_[program];
  tracked.remake = tracked.rewrite = then(is_its_own ? tracked.remake : create_new, load);
}

void World::set_sampler_conflict(Slot program, bool conflict) {
  const auto set = [this, conflict](Object& it) {
    infolog::set_sampler_conflict(probe, it, conflict);
  };
  set(object(program));
  tracked_[program].remake = then(tracked_[program].remake, set);
  model.use(program);
  remove_deleted();
}

void World::validate(Slot program) {
  infolog::validate(probe, object(program));
  model.validate(program);
  // A validation may quote the shaders as they are now.
  tracked_[program].rewrite =
      then(then(tracked_[program].remake, shaders_attacher(program)), [this](Object& it) {
        for (int i = 0; i < 2; ++i) infolog::validate(probe, it);
      });
}

void World::validate_pipeline(Outcome outcome, bool is_bound) {
  const auto validate_for_outcome = [this, outcome, is_bound](Object& it) {
    arrange(probe, it, outcome, "");
    probe.call(gl::UseProgram, 0);
    if (is_bound) probe.call(gl::BindProgramPipeline, it.name);
    build(probe, it);
    // Mesa cannot unbind it once a program is current, and that is no matter of logs.
    if (is_bound) unuse(probe, it);
  };
  use(std::nullopt);
  validate_for_outcome(object(kPipelineSlot));
  model.validate_pipeline(outcome == Outcome::other_failure);
  const Remake create_new = [this] { return create(probe, getter_with(kPipeline)); };
  tracked_[kPipelineSlot].rewrite =
      then(then(create_new, validate_for_outcome), validate_for_outcome);
}

void World::reserve_pipeline() {
  put(kPipelineSlot, infolog::reserve_pipeline(probe, getter_with(kPipeline)));
  model.create(kPipelineSlot);
}

void World::use(std::optional<Slot> program) {
  if (program && model[*program].status != true) return;
  program ? infolog::use(probe, object(*program)) : probe.call(setting.getter->commands.use, 0);
  model.use(program);
  remove_deleted();
}

void World::erase(Slot slot) {
  if (!model[slot].exists) return;
  destroy(probe, object(slot));
  model.erase(slot);
  remove_deleted();
}

bool World::free_slot(Slot slot) {
  erase(slot);
  return !model[slot].exists;
}

void World::raise_error() {
  check_errors();
  probe.call(gl::Enable, kNoSuchEnum);
  has_pending_error_ = true;
}

}  // namespace infolog::search
