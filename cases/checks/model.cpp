#include "cases/checks/model.hpp"

#include <algorithm>
#include <ranges>

#include "cases/checks/refusing.hpp"

namespace infolog {
namespace {

constexpr const Rule& kOwnLog = "shader-log.compile.per-object"_rule;

/// Once an object's state is not the model's, every later check would fail for that one reason.
void require(bool agrees) {
  if (!agrees) inconclusive("the driver's objects no longer match the model");
}

}  // namespace

/// The rules that a command breaks if it changes the log or the status of an object it should not.
struct Model::Blame {
  const Rule& shader_log = "shader-log.other-commands.log-kept"_rule;
  const Rule& shader_status = "shader-log.compile.status"_rule;
  const Rule& program_log = "program-log.shader-edits.log-kept"_rule;
};

bool ModelObject::holds(const ModelObject& shader) const {
  return std::ranges::count(shaders, &shader) > 0;
}

Model::Model(Probe& probe, const Getter& getter) : probe_(probe), getter_(getter) {
  if (leaves_to_link(probe, getter)) inconclusive("the compiler leaves mistakes to the link");
  for (ModelObject& modelled : objects) renew(modelled);
}

void Model::renew(ModelObject& modelled) {
  const Kind kind = &modelled < &first_program ? Kind::shader : Kind::program;
  modelled = {create(probe_, getter_.sibling(kind), &modelled == &fragment ? kFragment : kVertex),
              ""};
  probe_.expect("any-log.initial.empty"_rule, "a new object's log",
                reads(checked_log(probe_, modelled.object), ""));
}

/// `writer` is the one object whose log the command may have changed.
void Model::review(const Blame& blame, const ModelObject* writer) {
  probe_.expect("error.failure-is-not-gl-error"_rule, "the error from a valid command",
                none(probe_.errors()));
  retire_unused();
  for (ModelObject& modelled : objects) {
    const bool is_shader = modelled.is_shader();
    if (modelled.flagged) {
      const Rule& rule =
          is_shader ? "shader-log.delete.attached"_rule : "program-log.delete.in-use"_rule;
      require(
          probe_.expect(rule, "DELETE_STATUS",
                        is(query(probe_, modelled.object, GL_DELETE_STATUS).number(), GL_TRUE)));
    }
    const Int observed = status(probe_, modelled.object);
    if (&modelled != writer) {
      modelled.log =
          expect_same_log(probe_, is_shader ? blame.shader_log : blame.program_log,
                          {modelled.object, modelled.log}, "of an object that was not built");
    } else {
      modelled.log = checked_log(probe_, modelled.object);
    }

    if (!modelled.succeeded) modelled.succeeded = observed.value == GL_TRUE;
    require(probe_.expect(is_shader ? blame.shader_status : "program-log.link.status"_rule,
                          "the status of the latest build", is(observed, *modelled.succeeded)));
  }
}

void Model::retire_unused() {
  // Programs first, for one that goes lets go of its shaders.
  for (ModelObject& modelled : objects | std::views::reverse) {
    const bool is_held =
        &modelled == current_ || first_program.holds(modelled) || second_program.holds(modelled);
    if (!modelled.flagged || is_held) continue;
    expect_gone(probe_,
                modelled.is_shader() ? "shader-log.delete.last-detach"_rule
                                     : "program-log.delete.unused"_rule,
                modelled.object);
    modelled.shaders.clear();
    modelled.gone = true;
  }
  for (ModelObject& modelled : objects) {
    if (modelled.gone) renew(modelled);
  }
}

std::string Model::give_source(ModelObject& shader, Outcome outcome) {
  std::string word = probe_.unique_word();
  arrange(probe_, shader.object, outcome, word);
  review({.shader_log = "shader-log.source.log-kept"_rule,
          .shader_status = "shader-log.source.status-kept"_rule});
  return word;
}

// The source is always new, which keeps a shader cache and its own faults out of this.
void Model::compile(ModelObject& shader, Outcome outcome) {
  const std::string before = shader.log.bytes;
  const std::string word = give_source(shader, outcome);
  build(probe_, shader.object);
  shader.succeeded = outcome == Outcome::success;
  review({.shader_log = kOwnLog}, &shader);
  if (const size_t at = before.find(kUniqueWordPrefix); at != std::string::npos) {
    probe_.expect("shader-log.compile.overwrites"_rule, "the log after a compile",
                  omits(shader.log, before.substr(at, word.size())));
  }
  if (outcome == Outcome::failure) {
    probe_.expect("glsl.error-directive.text-in-log"_rule, "the log", mentions(shader.log, word));
  }
}

void Model::set_attached(ModelObject& program, ModelObject& shader, bool attached) {
  // ES allows a program only one shader of a stage.
  const auto is_rival = [&](const ModelObject* it) {
    return it->object.stage == shader.object.stage;
  };
  const bool is_barred =
      attached && probe_.context().es && std::ranges::any_of(program.shaders, is_rival);
  if (attached == program.holds(shader) || is_barred) return;
  probe_.call(attached ? getter_.commands.attach : getter_.commands.detach, program.object.name,
              shader.object.name);
  std::erase(program.shaders, &shader);
  if (attached) program.shaders.push_back(&shader);
  review({});
}

void Model::link(ModelObject& program) {
  build(probe_, program.object);
  const bool all_compiled = std::ranges::all_of(
      program.shaders, [](const ModelObject* it) { return it->succeeded == true; });
  const bool is_pair = program.shaders.size() == 2 && program.holds(fragment);
  program.succeeded = all_compiled && !is_pair ? std::nullopt : std::optional(all_compiled);
  if (!all_compiled) {
    require(probe_.expect("program-log.link.uncompiled-shader"_rule, "LINK_STATUS",
                          is(status(probe_, program.object), GL_FALSE)));
  }
  review({.program_log = kOwnLog}, &program);
}

void Model::link_well(ModelObject& program, ModelObject& vertex_shader) {
  set_attached(program, &vertex_shader == &vertex ? other_vertex : vertex, false);
  for (ModelObject* shader : {&vertex_shader, &fragment}) {
    if (shader->succeeded != true) compile(*shader, Outcome::success);
    set_attached(program, *shader, true);
  }
  link(program);
}

void Model::validate(ModelObject& program) {
  infolog::validate(probe_, program.object);
  review({.program_log = kOwnLog}, &program);
}

void Model::use(ModelObject& program) {
  if (program.succeeded != true) return use_none();
  current_ = &program;
  infolog::use(probe_, program.object);
  review({.program_log = kOwnLog});
}

void Model::use_none() {
  current_ = nullptr;
  unuse(probe_, first_program.object);
  review({.program_log = kOwnLog});
}

void Model::erase(ModelObject& modelled) {
  modelled.flagged = true;
  destroy(probe_, modelled.object);
  review({});
}

}  // namespace infolog
