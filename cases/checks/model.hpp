// Three shaders and two programs, and a model of what the specifications say of them. After each
// command every object is looked at, so a fault needs no row that foresees which one it harms.
#pragma once

#include <span>

#include "cases/checks/reading.hpp"

namespace infolog {

/// An object, and what the model knows of it.
struct ModelObject {
  Object object;
  Text log;
  std::optional<bool> succeeded = false;  ///< Unknown where a driver has a choice.
  bool flagged = false;
  bool gone = false;
  std::vector<ModelObject*> shaders{};  ///< A program's.

  [[nodiscard]] bool is_shader() const { return object.kind() == Kind::shader; }
  [[nodiscard]] bool holds(const ModelObject& shader) const;
};

/// When an object is gone, a new one takes its part.
class Model {
 public:
  Model(Probe& probe, const Getter& getter);

  /// Returns the unique word in the source.
  std::string give_source(ModelObject& shader, Outcome outcome);
  void compile(ModelObject& shader, Outcome outcome);
  void set_attached(ModelObject& program, ModelObject& shader, bool attached);
  void link(ModelObject& program);
  /// Does whatever it takes to link the program from this vertex shader and the fragment shader.
  void link_well(ModelObject& program, ModelObject& vertex_shader);
  void validate(ModelObject& program);
  /// Makes the program current if it is linked, and otherwise none.
  void use(ModelObject& program);
  void use_none();
  void erase(ModelObject& modelled);

  std::array<ModelObject, 5> objects{};
  ModelObject& fragment = objects[0];
  ModelObject& vertex = objects[1];
  ModelObject& other_vertex = objects[2];
  ModelObject& first_program = objects[3];
  ModelObject& second_program = objects[4];

 private:
  struct Blame;

  void renew(ModelObject& modelled);
  void review(const Blame& blame, const ModelObject* writer = nullptr);
  void retire_unused();

  Probe& probe_;
  const Getter& getter_;
  ModelObject* current_ = nullptr;
};

}  // namespace infolog
