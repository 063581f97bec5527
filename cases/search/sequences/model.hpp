// What the specifications say of a few objects after any commands. It calls no GL, and where a
// driver has a choice it predicts nothing.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <string>

#include "cases/rules.hpp"
#include "cases/setup/getters.hpp"

namespace infolog::search {

/// The places that objects have in a trial. When one is gone, a new one may take its place.
enum Slot : size_t {
  kVertexShader,
  kFragmentShader,
  kThirdShader,
  kFirstProgram,
  kSecondProgram,
  kPipelineSlot,
  kSlots
};

constexpr Kind kind_of(Slot slot) {
  return slot < kFirstProgram   ? Kind::shader
         : slot < kPipelineSlot ? Kind::program
                                : Kind::pipeline;
}

struct Source {
  enum class Sort {
    none,
    clean,
    warning,
    built_ins,  ///< Passes gl_FrontColor and gl_TexCoord from one stage to the next.
    samplers,   ///< Of two types.
    uniform,    ///< Of a type that differs from stage to stage.
    varying,    ///< The same, of a variable that passes between them.
    position,   ///< Writes gl_Position.
    no_main,
    oversized,  ///< Has more uniforms than a back end has room for.
    looping,    ///< Has a loop whose bound is a uniform, which old hardware cannot run.
    empty,
    directive,  ///< This and those below do not compile.
    long_directive,
    unknown_name,
    many_names,
    non_ascii,
    misplaced_position,  ///< The text of `position`, in a fragment shader.
  };
  Sort sort = Sort::none;
  std::string word;

  [[nodiscard]] bool is_wrong() const { return sort >= Sort::directive; }
};

inline constexpr const Rule& kStartsEmpty = "any-log.initial.empty"_rule;

struct ModelLog {
  int writes = 0;
  const Rule* written_by = &kStartsEmpty;
  /// The rule by which the commands since the last write, or the last look, leave it as it is.
  const Rule* kept_by = nullptr;
  std::set<std::string> may_quote;  ///< No other unique word may be in it.
  std::string must_quote;
  std::set<std::string> earlier_words;  ///< Those that the logs before it might quote.
};

struct ModelObject {
  bool exists = false;
  bool is_flagged = false;
  std::optional<bool> status = false;
  const Rule* status_rule = nullptr;
  ModelLog log;

  Source source;    ///< A shader's.
  Source compiled;  ///< A shader's, as of its last compile.

  std::vector<Slot> shaders;  ///< A program's, in the order in which they were attached.
  bool is_separable = false;
  bool captures_unknown_name = false;  ///< For transform feedback.
  bool has_samplers = false;

  [[nodiscard]] bool holds(Slot shader) const { return std::ranges::count(shaders, shader) > 0; }
};

class Model {
 public:
  /// ES lets a compiler leave mistakes to the link, and a program hold one shader of a stage.
  Model(bool es, bool has_two_vertex_shaders)
      : es_(es), has_two_vertex_shaders_(has_two_vertex_shaders) {}

  ModelObject& operator[](Slot slot) { return objects_[slot]; }
  [[nodiscard]] std::optional<Slot> current_program() const { return current_; }

  [[nodiscard]] std::vector<Slot> existing() const;

  void create(Slot slot);
  void set_source(Slot shader, Source source);
  void compile(Slot shader);
  [[nodiscard]] bool can_attach(Slot program, Slot shader) const;
  void set_attached(Slot program, Slot shader, bool attached);
  void link(Slot program);
  /// glCreateShaderProgramv
  void create_program(Slot program, const Source& source);
  void load_binary(Slot program, bool is_its_own);
  void validate(Slot slot);
  void validate_pipeline(bool has_no_stages);
  void use(std::optional<Slot> program);
  void erase(Slot slot);
  /// A valid command that writes no log. With no slot it is about no object at all.
  void other_command(std::optional<Slot> slot);
  void refused_command();
  /// glObjectLabel, after which a log may call the object by its new name.
  void rename(Slot slot);

  /// The flagged objects that nothing holds any more, each with the rule that ends it.
  std::vector<std::pair<Slot, const Rule*>> remove_deleted();

 private:
  void write_log(Slot slot, const Rule& rule, std::set<std::string> may_quote);
  [[nodiscard]] bool has_one_vertex_main(const ModelObject& program) const;
  [[nodiscard]] std::set<std::string> words_of_shaders(Slot program) const;

  bool es_;
  bool has_two_vertex_shaders_;  ///< The third shader is one too.
  std::array<ModelObject, kSlots> objects_{};
  std::optional<Slot> current_;
  std::set<Slot> were_held_;
};

}  // namespace infolog::search
