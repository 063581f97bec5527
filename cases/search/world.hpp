// The driver's objects beside the model's. Each command goes to both, and a look compares them.
#pragma once

#include "cases/checks/reading.hpp"
#include "cases/search/model.hpp"

namespace infolog::search {

/// What holds for a whole sequence.
struct Setting {
  const Getter* getter = &getter_with(kShader);
  const Stage* third_stage = &kVertex;
  ContextKind context = ContextKind::main;
  bool looks_after_each_step = false;
};

class World {
 public:
  World(Probe& any_probe, const Setting& chosen)
      : probe(any_probe), setting(chosen), model(any_probe.context().es) {}

  /// It is created if there is none in that slot.
  Object& object(Slot slot);
  [[nodiscard]] const Stage& stage_of(Slot shader) const;
  [[nodiscard]] std::string text_of(const Source& source, const Stage& stage) const;
  [[nodiscard]] bool reports_errors() const;
  [[nodiscard]] bool has_pipelines() const;

  Source new_source(Source::Sort sort) { return {sort, probe.unique_word()}; }
  void set_source(Slot shader, const Source& source);
  void compile(Slot shader);
  void compile(Slot shader, const Source& source);
  /// Does nothing where the command would be refused.
  void set_attached(Slot program, Slot shader, bool attached);
  void link(Slot program);
  /// Links the program from just the vertex and the fragment shader, compiled from these.
  void link_pair(Slot program, const Source& vertex, const Source& fragment);
  void validate(Slot program);
  void use(std::optional<Slot> program);
  void erase(Slot slot);
  /// Empties the slot for another object. False if its present one is still held.
  bool free_slot(Slot slot);
  void put(Slot slot, Object made);
  /// Checks that what the model says is gone is gone.
  void remove_deleted();

  Text check_log(Slot slot);
  void check_status(Slot slot);
  void check_all();
  /// Ends the trial if the check failed, for every later one could fail for that one reason.
  static void require(bool holds);
  void expect_no_error();

  Probe& probe;
  const Setting setting;
  Model model;
  std::vector<Int> earlier_sizes;  ///< Of all the logs that were seen.

 private:
  struct Seen {
    Text log;
    int writes = -1;  ///< The model's count at the time.
  };

  void check_new_log(Slot slot, const Text& log);

  std::array<std::optional<Object>, kSlots> objects_;
  std::array<Seen, kSlots> seen_;
};

}  // namespace infolog::search
