#include "cases/search/sequences/fixed_sequences.hpp"

#include "cases/search/sequences/model.hpp"

namespace infolog::search {
namespace {

Step step(std::string_view kind, unsigned second = 0) {
  return {sequences().kind_named(kind), 0, second};
}

Step compile_fragment_shader() {
  return {sequences().kind_named("compile_clean"), kFragmentShader};
}

Role role_of(size_t kind) { return sequences().kinds[kind].role; }

/// Puts the first shader and the first program in a state, and later builds them again.
struct Frame {
  Steps before;
  Steps after;
  Steps before_each{};
};

std::vector<Frame> frames() {
  return {
      {.before = {step("compile_failing"), step("attach"), step("link"), compile_fragment_shader()},
       .after = {step("compile_failing"), step("compile_clean"), step("attach", kFragmentShader),
                 step("link")}},
      {.before = {step("link_clean"), step("set_source"), compile_fragment_shader()},
       .after = sequences().ending},
      {.before = {step("validate_samplers", 1)},
       .after = {step("validate"), step("link")},
       .before_each = {step("pending_error")}},
      {.before = {step("link_mismatch"), step("delete_shader")},
       .after = {step("attach", kThirdShader), step("delete_program")}},
  };
}

/// A few forms of the step in each frame, with every object checked after each step. Each frame's
/// checks start with another query.
void add_framed(std::vector<Steps>& trials, size_t kind) {
  unsigned form = 0;
  unsigned first_look = 0;
  for (const auto& [before, after, before_each] : frames()) {
    Steps& steps = trials.emplace_back(before);
    // An odd and an even number of them, for two may undo each other.
    for (size_t i = 0; i < 2 + trials.size() % 2; ++i) {
      steps.insert(steps.end(), before_each.begin(), before_each.end());
      steps.push_back({kind, 0, form++});
    }
    steps.insert(steps.end(), after.begin(), after.end());
    steps.push_back(step("watched", first_look++));
  }
}

/// The kind among the basic ones and `others` more commands, in a third of the steps.
Steps random_trial(std::optional<size_t> kind, size_t others, Random& random) {
  constexpr size_t kSteps = 14;
  Kinds kinds = basic_kinds(sequences());
  for (const size_t wanted = kinds.size() + others; kinds.size() < wanted;) {
    if (const size_t other = random() % sequences().kinds.size(); role_of(other) == Role::command)
      kinds.insert(other);
  }
  if (kind) kinds.insert(*kind);
  Steps steps = draw_steps(sequences(), kinds, kSteps, random);
  for (size_t i = 2; kind && i < steps.size(); i += 3) {
    if (role_of(steps[i].kind) == Role::basic) steps[i].kind = *kind;
  }
  return steps;
}

/// A setting's trials share out the other kinds between them, each in two forms.
std::vector<Steps> with_setting(size_t setting) {
  std::vector<Steps> trials;
  const std::vector<Frame> all = frames();
  for (const auto& [before, after, before_each] : all) {
    const auto trial = static_cast<unsigned>(trials.size());
    Steps& steps = trials.emplace_back(before);
    for (size_t kind = trial; kind < sequences().kinds.size(); kind += all.size()) {
      if (role_of(kind) == Role::setting || role_of(kind) == Role::hazard) continue;
      for (const unsigned form : {0, 1}) steps.push_back({kind, 0, form});
    }
    steps.insert(steps.end(), after.begin(), after.end());
    steps.insert(steps.end(), {step("watched", trial + 1), {setting, 0, trial}});
  }
  return trials;
}

}  // namespace

std::vector<Steps> fixed_sequences(std::optional<size_t> kind, Random& random) {
  if (kind && role_of(*kind) == Role::setting) return with_setting(*kind);
  std::vector<Steps> trials = {random_trial(kind, 0, random)};
  if (kind) {
    trials.push_back(random_trial(kind, 2, random));
    add_framed(trials, *kind);
  } else {
    for (const size_t basic : basic_kinds(sequences())) add_framed(trials, basic);
  }
  return trials;
}

}  // namespace infolog::search
