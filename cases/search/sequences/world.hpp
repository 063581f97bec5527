// The driver's objects beside the model's. Each command goes to both, and a check compares them.
// world.cpp and world_pipelines.cpp have the commands, and world_checks.cpp the checks.
#pragma once

#include "cases/checks/first_look.hpp"
#include "cases/search/sequences/model.hpp"

namespace infolog::search {

/// What holds for a whole sequence.
struct Setting {
  const Getter* getter = &getter_with(kShader);
  const Stage* third_stage = &kVertex;
  ContextKind context = ContextKind::main;
  bool has_debug_callback = false;
  bool checks_after_each_step = false;
  std::optional<FirstLook> first_look;  ///< How a check of an object starts.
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
  [[nodiscard]] std::vector<Text> strings_of(const Source& source, const Stage& stage) const;
  [[nodiscard]] bool reports_errors() const;

  Source new_source(Source::Sort sort) { return {sort, probe.unique_word()}; }
  void set_source(Slot shader, const Source& source);
  /// `command` is an entry point that compiles.
  void compile(Slot shader, void (*command)(Probe&, const Object&) = build);
  void compile(Slot shader, const Source& source);
  /// Does nothing where the command would be refused.
  void set_attached(Slot program, Slot shader, bool attached);
  void set_separable(Slot program, bool is_separable);
  void set_capture(Slot program, Capture capture);
  void link(Slot program);
  /// Links the program from just the vertex and the fragment shader, compiled from these.
  void link_pair(Slot program, const Source& vertex, const Source& fragment,
                 bool is_separable = false);
  /// glCreateShaderProgramv, for an empty slot.
  void create_program(Slot program, const Source& source);
  void load_binary(Slot program, bool is_its_own);
  /// Leaves the program current.
  void set_sampler_conflict(Slot program, bool conflict);
  void validate(Slot program);
  void use(std::optional<Slot> program);
  void erase(Slot slot);
  /// Empties the slot for another object. False if its present one is still held.
  bool free_slot(Slot slot);
  /// Raises an error, which stays pending until the next check.
  void raise_error();

  /// Gives a pipeline's empty slot a name that is no object yet.
  void reserve_pipeline(Slot pipeline);
  /// Does nothing if the program is not fit for that use.
  void set_program(Slot pipeline, Use use, std::optional<Slot> program);
  /// Fills the stages with programs from outside the world, or empties them.
  void use_stock_programs(Slot pipeline, Outcome outcome);
  /// Leaves no program current.
  void while_bound(std::optional<Slot> pipeline, const std::function<void()>& commands);
  /// Neither the pipeline that is bound nor the program that is current may make a difference.
  void validate_pipeline(Slot pipeline, std::optional<Slot> bound = {},
                         std::optional<Slot> current = {});

  Text check_log(Slot slot);
  void check_status(Slot slot);
  void check_all();
  void check_errors();
  /// Ends the trial if the check failed, for every later one could fail for that one reason.
  void require(bool holds) const;

  Probe& probe;
  const Setting setting;
  Model model;
  ContextKind context;
  /// Its plainest builds go the other way, so that it cannot pass for its twin.
  bool is_contrary = false;
  std::vector<Int> earlier_sizes;  ///< Of all the logs that were seen.

 private:
  /// Makes a control: a new object that is built like one of the world's, but lacks its history.
  using Remake = std::function<Object()>;

  /// A status that the model leaves open. It is that of a control, or else what it first was.
  struct OpenStatus {
    bool needs_control = false;
    std::optional<Int> expected{};
  };

  struct Tracked {
    std::optional<Object> object;
    Remake remake;   ///< Up to its latest compile, link or load, and its samplers' units.
    Remake rewrite;  ///< Up to the command that wrote its present log.
    OpenStatus status;
    OpenStatus validation;
    std::array<Int, 2> stages;        ///< A pipeline's vertex and fragment programs.
    std::optional<Text> control_log;  ///< A pipeline's, in place of `rewrite`.
    Text seen_log;
    const Rule* seen_writer = nullptr;
    int seen_writes = -1;  ///< The model's count when that log was seen.
  };

  static Remake then(Remake remake, std::function<void(Object&)> command);
  [[nodiscard]] std::vector<Text> control_strings_of(const Source& source,
                                                     const Stage& stage) const;
  /// Gives a control shaders like those that the program has now.
  std::function<void(Object&)> shaders_attacher(Slot program);
  void put(Slot slot, Object made);
  /// Before a build that may change a program's stages, which leaves a pipeline's unspecified.
  /// False if that was the end of the program.
  bool take_out_of_stages(Slot program);
  void validate_control_of(Slot pipeline);
  /// Makes a control, and puts the current program back. A `require` has to follow.
  Object make_control(const Remake& remake);
  void check_build_status(Slot slot);
  void check_validation(Slot slot);
  void check_object(Slot slot);
  /// Checks that what the model says is gone is gone.
  void remove_deleted();
  void check_words(Slot slot, const Text& log);
  void check_new_log(Slot slot, const Text& log);
  void check_not_stale(Slot slot, const Text& log);

  std::array<Tracked, kSlots> tracked_;
  int controls_ = 0;
  bool has_pending_error_ = false;
  /// A control took the place of a program that cannot be made current again.
  bool has_lost_current_ = false;
};

}  // namespace infolog::search
