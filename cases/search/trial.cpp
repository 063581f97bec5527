#include "cases/search/trial.hpp"

#include "cases/setup/needs.hpp"

namespace infolog::search {

size_t Generator::kind_named(std::string_view wanted) const {
  const auto found = std::ranges::find(kinds, wanted, &StepKind::name);
  if (found == kinds.end()) throw Error("{} have no step {}", name, wanted);
  return found - kinds.begin();
}

std::string Generator::case_of(size_t kind) const {
  return format("shader.{}.{}", name, kinds[kind].name);
}

const std::array<const Generator*, 3>& all_generators() {
  static const std::array generators = {&sequences(), &sources(), &races()};
  return generators;
}

Kinds basic_kinds(const Generator& generator) {
  Kinds kinds;
  for (size_t kind = 0; kind < generator.kinds.size(); ++kind) {
    if (generator.kinds[kind].role == Role::basic) kinds.insert(kind);
  }
  return kinds;
}

Kinds draw_kinds(const Generator& generator, Random& random) {
  Kinds kinds = basic_kinds(generator);
  std::erase_if(kinds, [&](size_t) { return random() % 2 == 0; });
  for (size_t count = 1 + random() % generator.most_kinds; count > 0; --count)
    kinds.insert(random() % generator.kinds.size());
  return kinds;
}

Steps draw_steps(const Generator& generator, const Kinds& kinds, size_t count, Random& random) {
  // With few choices, the steps keep coming back to the same objects.
  const bool is_narrow = generator.names_last_command && random() % 2 == 0;
  Steps steps;
  const auto add = [&](size_t kind) {
    const unsigned first = random() % (is_narrow ? 1 : 720);
    const unsigned second = random() % 720;
    steps.insert(steps.begin() + static_cast<ptrdiff_t>(random() % (steps.size() + 1)),
                 {kind, first, second});
  };
  std::vector<size_t> repeatable;
  for (const size_t kind : kinds) {
    add(kind);
    if (generator.kinds[kind].role != Role::setting) repeatable.push_back(kind);
  }
  while (steps.size() < count && !repeatable.empty()) add(repeatable[random() % repeatable.size()]);
  return steps;
}

Kinds kinds_in(const Steps& steps) {
  Kinds kinds;
  for (const Step& step : steps) kinds.insert(step.kind);
  return kinds;
}

std::vector<int64_t> encode(const Generator& generator, const Steps& steps) {
  std::vector<int64_t> trial = {std::ranges::find(all_generators(), &generator) -
                                all_generators().begin()};
  for (const auto& [kind, first, second] : steps)
    trial.push_back(static_cast<int64_t>(kind << 32 | first << 16 | second));
  return trial;
}

void play_encoded(Probe& probe, const std::vector<int64_t>& trial) {
  Steps steps;
  for (auto number = trial.begin() + 1; number != trial.end(); ++number) {
    steps.push_back({static_cast<size_t>(*number >> 32), static_cast<uint16_t>(*number >> 16),
                     static_cast<uint16_t>(*number)});
  }
  probe.attempt([&] {
    probe.require(need::shaders);
    probe.require(need::compiler);
    probe.clear_errors();
    all_generators().at(trial.front())->play(probe, steps);
  });
}

}  // namespace infolog::search
