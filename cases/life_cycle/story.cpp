// Longer command sequences on several objects, checked against the search's model after every step.
#include "cases/families.hpp"

#include "cases/search/trial.hpp"

namespace infolog {
namespace {

struct NamedStep {
  std::string_view kind;
  unsigned first = 0;
  unsigned second = 0;
};

struct Story {
  Description description;
  std::vector<NamedStep> steps;  ///< None for forty random ones.
};

void follows_the_model(Probe& probe, const Getter& getter, const Story& row) {
  const search::Generator& generator = search::sequences();
  search::Steps steps;
  for (const auto& [kind, first, second] : row.steps)
    steps.push_back({generator.kind_named(kind), first, second});
  if (steps.empty()) {
    search::Kinds kinds = basic_kinds(generator);
    for (const char* kind :
         {"set_source", "detach", "validate", "use", "delete_shader", "delete_program"})
      kinds.insert(generator.kind_named(kind));
    search::Random random(1);
    steps = draw_steps(generator, kinds, 40, random);
  }
  steps.push_back({generator.kind_named("watched")});
  if (getter.is_arb()) steps.push_back({generator.kind_named("arb")});
  generator.play(probe, steps);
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
  // A step's arguments choose a program and then a shader, or just a shader (see
  // search/sequences/sequences.cpp). The first and third shaders are vertex shaders, and the second
  // is a fragment shader.
  constexpr unsigned kFirst = 0, kSecond = 1, kThird = 2;  // NOLINT(*-isolate-declaration)
  constexpr unsigned kOne = 0, kOther = 1;                 // NOLINT(*-isolate-declaration)
  constexpr unsigned kNone = 3;
  // clang-format off
  catalog.family("story", follows_the_model).add({
      {{"edited_while_current",
        "Logs follow the model as the current program's shaders are broken and relinked.",
        programs, kPrograms, errors},
       {{"link_clean"}, {"use"}, {"set_source", kSecond}, {"compile_failing", kFirst},
        {"validate"}, {"link"}, {"compile_failing", kSecond}, {"use", kOne, kNone},
        {"link_clean"}}},
      {{"one_bad_among_good",
        "Logs follow the model as a program gets a third shader that is not compiled.",
        programs, kPrograms, errors},
       {{"link_clean"}, {"attach", kOne, kThird}, {"link"}, {"compile_failing", kThird}, {"link"},
        {"detach", kOne, kThird}, {"compile_failing", kSecond}, {"link"}}},
      {{"everything_flagged",
        "Logs follow the model as the current program and its shaders are deleted.",
        programs, kPrograms, errors},
       {{"link_clean"}, {"use"}, {"delete_shader", kFirst}, {"delete_program"},
        {"delete_shader", kSecond}, {"delete_program"}, {"compile_failing", kFirst}, {"link"},
        {"validate"}, {"use", kOne, kNone}}},
      {{"in_two_programs",
        "Logs follow the model as a flagged shader's two programs are deleted.",
        shaders, kShaders, errors},
       {{"compile_failing"}, {"attach", kOne}, {"link", kOne}, {"attach", kOther}, {"link", kOther},
        {"delete_shader"}, {"delete_shader"}, {"delete_program", kOne}, {"compile_failing"},
        {"link", kOther}, {"compile_clean"}, {"set_source"}, {"delete_program", kOther}}},
      {{"by_lot", "Logs follow the model through forty random commands.", shaders, kShaders, errors},
       {}},
  });
  // clang-format on
}

}  // namespace infolog
