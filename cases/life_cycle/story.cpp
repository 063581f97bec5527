// Several objects through longer histories, some written out and some random.
#include <random>
#include "cases/checks/model.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

using enum Outcome;

struct Story {
  Head head;
  void (*play)(Scene&);
};

void follows_the_model(Probe& probe, const Getter& getter, const Story& row) {
  Scene scene(probe, getter);
  row.play(scene);
}

void edit_while_current(Scene& scene) {
  Actor& program = scene.first_program;
  scene.link_well(program, scene.vertex);
  scene.use(program);
  scene.give_source(scene.fragment, failure);
  scene.compile(scene.vertex, failure);
  scene.validate(program);
  scene.link(program);
  scene.compile(scene.fragment, failure);
  scene.use_none();
  scene.link_well(program, scene.other_vertex);
}

void one_bad_among_good(Scene& scene) {
  Actor& program = scene.first_program;
  scene.link_well(program, scene.vertex);
  scene.set_attached(program, scene.other_vertex, true);
  scene.link(program);
  scene.compile(scene.other_vertex, failure);
  scene.link(program);
  scene.set_attached(program, scene.other_vertex, false);
  scene.compile(scene.fragment, failure);
  scene.link(program);
}

void shader_in_two_programs(Scene& scene) {
  scene.compile(scene.vertex, failure);
  for (Actor* program : {&scene.first_program, &scene.second_program}) {
    scene.set_attached(*program, scene.vertex, true);
    scene.link(*program);
  }
  scene.erase(scene.vertex);
  scene.erase(scene.vertex);
  scene.erase(scene.first_program);
  scene.compile(scene.vertex, failure);
  scene.link(scene.second_program);
  scene.erase(scene.second_program);
}

void everything_flagged(Scene& scene) {
  Actor& program = scene.first_program;
  scene.link_well(program, scene.vertex);
  scene.use(program);
  for (Actor* actor : {&scene.vertex, &program, &scene.fragment, &program}) scene.erase(*actor);
  scene.compile(scene.vertex, failure);
  scene.link(program);
  scene.validate(program);
  scene.use_none();
}

void by_lot(Scene& scene) {
  // This engine's numbers are the same everywhere; those of the standard distributions are not.
  std::minstd_rand random(1);
  for (int step = 0; step < 40; ++step) {
    Actor& shader = scene.actors[random() % 3];
    Actor& program = random() % 2 == 0 ? scene.first_program : scene.second_program;
    const bool heads = random() % 2 == 0;
    switch (random() % 10) {
      case 0: scene.give_source(shader, heads ? success : failure); break;
      case 1: scene.link_well(program, heads ? scene.vertex : scene.other_vertex); break;
      case 2: scene.link(program); break;
      case 3: scene.validate(program); break;
      case 4: scene.use(program); break;
      case 5: scene.erase(heads ? shader : program); break;
      case 6:
      case 7: scene.set_attached(program, shader, !program.holds(shader)); break;
      default: scene.compile(shader, failure);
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
            "The current program's shaders are spoilt, and it is linked again.", programs,
            kPrograms, errors},
           edit_while_current},
          {{"one_bad_among_good", "A program gets a third shader that is not compiled.", programs,
            kPrograms, errors},
           one_bad_among_good},
          {{"everything_flagged",
            "The current program and its shaders are deleted, and built again.", programs,
            kPrograms, errors},
           everything_flagged},
          {{"in_two_programs", "A flagged shader's two programs are deleted in turn.", shaders,
            kShaders, errors},
           shader_in_two_programs},
          {{"by_lot", "Forty commands on three shaders and two programs.", shaders, kShaders,
            errors},
           by_lot},
      });
}

}  // namespace infolog
