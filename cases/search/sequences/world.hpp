// The driver's objects beside the model's. Each command goes to both, and a check compares them.
// world.cpp has the commands, and world_checks.cpp the checks.
#pragma once

#include "cases/checks/reading.hpp"
#include "cases/search/sequences/model.hpp"

namespace infolog::search {

/// What holds for a whole sequence.
struct Setting {
  const Getter* getter = &getter_with(kShader);
  const Stage* third_stage = &kVertex;
  ContextKind context = ContextKind::main;
  bool has_debug_callback = false;
  bool checks_after_each_step = false;
  bool changes_context_after_each_step = false;
};

class World {
 public:
  World(Probe& any_probe, const Setting& chosen, ContextKind first_context)
      : probe(any_probe),
        setting(chosen),
        model(any_probe.context().es, chosen.third_stage == &kVertex),
        context(first_context) {}

  /// It is created if there is none in that slot.
  Object& object(Slot slot);
  [[nodiscard]] const Stage& stage_of(Slot shader) const;
  [[nodiscard]] std::string text_of(const Source& source, const Stage& stage) const;
  [[nodiscard]] bool reports_errors() const;

  Source new_source(Source::Sort sort) { return {sort, probe.unique_word()}; }
  void set_source(Slot shader, const Source& source);
  /// `command` is an entry point that compiles.
  void compile(Slot shader, void (*command)(Probe&, const Object&) = build);
  void compile(Slot shader, const Source& source);
  /// Does nothing where the command would be refused.
  void set_attached(Slot program, Slot shader, bool attached);
  void toggle_separable(Slot program);
  /// Asks for transform feedback from a variable that no shader has, or takes that back.
  void toggle_capture(Slot program);
  void link(Slot program);
  /// Links the program from just the vertex and the fragment shader, compiled from these.
  void link_pair(Slot program, const Source& vertex, const Source& fragment);
  /// glCreateShaderProgramv, for an empty slot.
  void create_program(Slot program, const Source& source);
  void load_binary(Slot program, bool is_its_own);
  /// Leaves the program current.
  void set_sampler_conflict(Slot program, bool conflict);
  void validate(Slot program);
  void validate_pipeline(Outcome outcome, bool is_bound);
  /// Gives the pipeline's empty slot a name that is no object yet.
  void reserve_pipeline();
  void use(std::optional<Slot> program);
  void erase(Slot slot);
  /// Empties the slot for another object. False if its present one is still held.
  bool free_slot(Slot slot);
  /// Raises an error, which stays pending until the next check.
  void raise_error();

  Text check_log(Slot slot);
  void check_status(Slot slot);
  void check_all();
  void check_errors();
  /// Ends the trial if the check failed, for every later one could fail for that one reason.
  static void require(bool holds);

  Probe& probe;
  const Setting setting;
  Model model;
  ContextKind context;
  std::vector<Int> earlier_sizes;  ///< Of all the logs that were seen.

 private:
  /// Makes a control: a new object that is built like one of the world's, but lacks its history.
  using Remake = std::function<Object()>;

  struct Tracked {
    std::optional<Object> object;
    Remake remake;   ///< Up to its latest compile, link or load, and its samplers' units.
    Remake rewrite;  ///< Up to the command that wrote its present log.
    bool has_open_link = false;  ///< Only a control can tell its status.
    Text seen_log;
    int seen_writes = -1;  ///< The model's count when that log was seen.
  };

  static Remake then(Remake remake, std::function<void(Object&)> command);
  [[nodiscard]] std::string control_text_of(const Source& source, const Stage& stage) const;
  /// Gives a control shaders like those that the program has now.
  std::function<void(Object&)> shaders_attacher(Slot program);
  void put(Slot slot, Object made);
  /// Checks that what the model says is gone is gone.
  void remove_deleted();
  void check_new_log(Slot slot, const Text& log);
  void check_not_stale(Slot slot, const Text& log);

  std::array<Tracked, kSlots> tracked_;
  int controls_ = 0;
  bool has_pending_error_ = false;
};

}  // namespace infolog::search
