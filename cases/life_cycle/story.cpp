// Several objects through longer histories, some written out and some random.
#include <random>
#include "cases/checks/model.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

using enum Outcome;

struct Story {
  Description description;
  void (*play)(Model&);
};

void follows_the_model(Probe& probe, const Getter& getter, const Story& row) {
  Model model(probe, getter);
  row.play(model);
}

void edit_while_current(Model& model) {
  ModelObject& program = model.first_program;
  model.link_well(program, model.vertex);
  model.use(program);
  model.give_source(model.fragment, failure);
  model.compile(model.vertex, failure);
  model.validate(program);
  model.link(program);
  model.compile(model.fragment, failure);
  model.use_none();
  model.link_well(program, model.other_vertex);
}

void one_bad_among_good(Model& model) {
  ModelObject& program = model.first_program;
  model.link_well(program, model.vertex);
  model.set_attached(program, model.other_vertex, true);
  model.link(program);
  model.compile(model.other_vertex, failure);
  model.link(program);
  model.set_attached(program, model.other_vertex, false);
  model.compile(model.fragment, failure);
  model.link(program);
}

void shader_in_two_programs(Model& model) {
  model.compile(model.vertex, failure);
  for (ModelObject* program : {&model.first_program, &model.second_program}) {
    model.set_attached(*program, model.vertex, true);
    model.link(*program);
  }
  model.erase(model.vertex);
  model.erase(model.vertex);
  model.erase(model.first_program);
  model.compile(model.vertex, failure);
  model.link(model.second_program);
  model.erase(model.second_program);
}

void everything_flagged(Model& model) {
  ModelObject& program = model.first_program;
  model.link_well(program, model.vertex);
  model.use(program);
  for (ModelObject* modelled : {&model.vertex, &program, &model.fragment, &program})
    model.erase(*modelled);
  model.compile(model.vertex, failure);
  model.link(program);
  model.validate(program);
  model.use_none();
}

void random_commands(Model& model) {
  // This engine's numbers are the same everywhere; those of the standard distributions are not.
  std::minstd_rand random(1);
  for (int step = 0; step < 40; ++step) {
    ModelObject& shader = model.objects[random() % 3];
    ModelObject& program = random() % 2 == 0 ? model.first_program : model.second_program;
    const bool heads = random() % 2 == 0;
    switch (random() % 10) {
      case 0: model.give_source(shader, heads ? success : failure); break;
      case 1: model.link_well(program, heads ? model.vertex : model.other_vertex); break;
      case 2: model.link(program); break;
      case 3: model.validate(program); break;
      case 4: model.use(program); break;
      case 5: model.erase(heads ? shader : program); break;
      case 6:
      case 7: model.set_attached(program, shader, !program.holds(shader)); break;
      default: model.compile(shader, failure);
    }
  }
}

}  // namespace

void add_story_cases(Catalog& catalog) {
  const Rules shaders = {
      "shader-log.compile.status"_rule,     "shader-log.compile.per-object"_rule,
      "shader-log.source.status-kept"_rule, "shader-log.other-commands.log-kept"_rule,
      "shader-log.delete.attached"_rule,    "shader-log.delete.last-detach"_rule};
  const Rules programs = {"program-log.link.status"_rule, "program-log.link.uncompiled-shader"_rule,
                          "program-log.shader-edits.log-kept"_rule,
                          "program-log.delete.in-use"_rule};
  const Needs errors = {need::errors};
  catalog.family("story", follows_the_model)
      .add({
          {{"edited_while_current",
            "Logs follow the model as the current program's shaders are broken and relinked.",
            programs, kPrograms, errors},
           edit_while_current},
          {{"one_bad_among_good",
            "Logs follow the model as a program gets a third shader that is not compiled.",
            programs, kPrograms, errors},
           one_bad_among_good},
          {{"everything_flagged",
            "Logs follow the model as the current program and its shaders are deleted.", programs,
            kPrograms, errors},
           everything_flagged},
          {{"in_two_programs",
            "Logs follow the model as a flagged shader's two programs are deleted.", shaders,
            kShaders, errors},
           shader_in_two_programs},
          {{"by_lot", "Logs follow the model through forty random commands.", shaders, kShaders,
            errors},
           random_commands},
      });
}

}  // namespace infolog
