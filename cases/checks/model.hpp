// Three shaders and two programs, and a model of what the specifications say of them. After each
// command every object is looked at, so a fault needs no row that foresees which one it harms.
#pragma once

#include <span>

#include "cases/checks/reading.hpp"

namespace infolog {

/// An object, and what the model knows of it.
struct Actor {
  Object object;
  Text log;
  std::optional<bool> succeeded = false;  ///< Unknown where a driver has a choice.
  bool flagged = false;
  bool gone = false;
  std::vector<Actor*> shaders{};  ///< A program's.

  [[nodiscard]] bool is_shader() const { return object.kind() == Kind::shader; }
  [[nodiscard]] bool holds(const Actor& shader) const;
};

/// When an object is gone, a new one takes its part.
class Scene {
 public:
  Scene(Probe& probe, const Getter& getter);

  /// Returns the unique word in the source.
  std::string give_source(Actor& shader, Outcome outcome);
  void compile(Actor& shader, Outcome outcome);
  void set_attached(Actor& program, Actor& shader, bool attached);
  void link(Actor& program);
  /// Does whatever it takes to link the program from this vertex shader and the fragment shader.
  void link_well(Actor& program, Actor& vertex_shader);
  void validate(Actor& program);
  /// Makes the program current if it is linked, and otherwise none.
  void use(Actor& program);
  void use_none();
  void erase(Actor& actor);

  std::array<Actor, 5> actors{};
  Actor& fragment = actors[0];
  Actor& vertex = actors[1];
  Actor& other_vertex = actors[2];
  Actor& first_program = actors[3];
  Actor& second_program = actors[4];

 private:
  struct Blame;

  void renew(Actor& actor);
  void review(const Blame& blame, const Actor* writer = nullptr);
  void retire_unused();

  Probe& probe_;
  const Getter& getter_;
  Actor* current_ = nullptr;
};

}  // namespace infolog
