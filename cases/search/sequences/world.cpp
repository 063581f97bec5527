#include "cases/search/sequences/world.hpp"

#include "cases/checks/refusing.hpp"
#include "cases/search/sequences/shader_texts.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

void set_capture(Probe& probe, const Object& program, Capture capture) {
  const std::vector<Text> names = {capture == Capture::position ? "gl_Position" : "never_declared"};
  probe.call(gl::TransformFeedbackVaryings, program.name, capture == Capture::nothing ? 0 : 1,
             Strings(names).pointer(), GL_INTERLEAVED_ATTRIBS);
}

/// Gives the program those options for its next link that differ from a new program's.
void set_link_options(Probe& probe, const Object& program, bool is_separable, Capture capture) {
  if (is_separable) set_separable(probe, program, true);
  if (capture != Capture::nothing) set_capture(probe, program, capture);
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

std::vector<Text> World::strings_of(const Source& source, const Stage& stage) const {
  return search::strings_of(source, probe.context(), stage);
}

/// Its word differs from any other control's, so that no cache answers for it.
std::vector<Text> World::control_strings_of(const Source& source, const Stage& stage) const {
  return strings_of({source.sort, format("{}_{}", source.word, controls_)}, stage);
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
    // Creating a pipeline binds it.
    if (kind_of(slot) == Kind::pipeline) use(std::nullopt);
    put(slot, create(probe, setting.getter->sibling(kind_of(slot)), stage_of(slot)));
    model.create(slot);
  }
  return *tracked_[slot].object;
}

void World::set_source(Slot shader, const Source& source) {
  infolog::set_source(probe, object(shader), strings_of(source, stage_of(shader)));
  model.set_source(shader, source);
}

void World::compile(Slot shader, void (*command)(Probe&, const Object&)) {
  command(probe, object(shader));
  model.compile(shader);
  Tracked& tracked = tracked_[shader];
  tracked.status = {.needs_control = true};
  tracked.remake = [this, shader, command, source = model[shader].source] {
    Object control = create(probe, *setting.getter, stage_of(shader));
    if (source.sort != Sort::none)
      infolog::set_source(probe, control, control_strings_of(source, stage_of(shader)));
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
  const ModelObject& modelled = model[program];
  const bool keeps_stages =
      modelled.has_fragment_stage && modelled.shaders.size() == 2 && !modelled.holds(kThirdShader);
  if (!keeps_stages && !take_out_of_stages(program)) return;
  build(probe, object(program));
  model.link(program);

  Tracked& tracked = tracked_[program];
  tracked.status = {.needs_control = true};
  tracked.remake = [this, attach_shaders = shaders_attacher(program),
                    is_separable = modelled.is_separable, capture = modelled.capture] {
    Object control = create(probe, setting.getter->sibling(Kind::program));
    set_link_options(probe, control, is_separable, capture);
    attach_shaders(control);
    build(probe, control);
    return control;
  };
  tracked.rewrite = then(tracked.remake, [this](Object& it) { build(probe, it); });
}

void World::set_separable(Slot program, bool is_separable) {
  if (model[program].is_separable == is_separable) return;
  infolog::set_separable(probe, object(program), is_separable);
  model[program].is_separable = is_separable;
  model.other_command(program);
}

void World::set_capture(Slot program, Capture capture) {
  if (model[program].capture == capture) return;
  search::set_capture(probe, object(program), capture);
  model[program].capture = capture;
  model.other_command(program);
}

void World::link_pair(Slot program, const Source& vertex, const Source& fragment,
                      bool is_separable) {
  take_out_of_stages(program);
  set_separable(program, is_separable);
  set_capture(program, Capture::nothing);
  set_attached(program, kThirdShader, false);
  for (const Slot shader : {kVertexShader, kFragmentShader}) {
    compile(shader, shader == kVertexShader ? vertex : fragment);
    set_attached(program, shader, true);
  }
  link(program);
}

void World::create_program(Slot program, const Source& source) {
  put(program, create_separable(probe, *setting.getter, kVertex, strings_of(source, kVertex)));
  model.create_program(program, source);
  tracked_[program].remake = tracked_[program].rewrite = [this, source] {
    return create_separable(probe, *setting.getter, kVertex, control_strings_of(source, kVertex));
  };
}

void World::load_binary(Slot program, bool is_its_own) {
  const auto load = [this, is_its_own](Object& it) {
    infolog::load_binary(probe, it, is_its_own ? binary_of(probe, it) : junk_binary(probe));
  };
  if (!take_out_of_stages(program)) return;
  load(object(program));
  model.load_binary(program, is_its_own);
  // Whether the options for the next link outlast a load is left open.
  set_link_options(probe, object(program), model[program].is_separable, model[program].capture);
  tracked_[program].status = {};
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
  model.set_sampler_conflict(program, conflict);
  remove_deleted();
}

void World::validate(Slot program) {
  infolog::validate(probe, object(program));
  model.validate(program);
  Tracked& tracked = tracked_[program];
  // A validation may quote the shaders as they are now.
  tracked.rewrite = then(then(tracked.remake, shaders_attacher(program)), [this](Object& it) {
    for (int i = 0; i < 2; ++i) infolog::validate(probe, it);
  });
  tracked.validation = {.needs_control = model[program].status == true};
}

void World::use(std::optional<Slot> program) {
  if (program ? model[*program].status != true : !model.current_program()) return;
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
