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
  kFirstPipeline,
  kSecondPipeline,
  kSlots
};

constexpr Kind kind_of(Slot slot) {
  return slot < kFirstProgram    ? Kind::shader
         : slot < kFirstPipeline ? Kind::program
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
    no_strings,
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
  [[nodiscard]] bool has_error_directive() const {
    return sort == Sort::directive || sort == Sort::long_directive;
  }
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

/// What a program's or a pipeline's VALIDATE_STATUS may be. Nothing obliges a validation to pass.
struct ModelValidation {
  const Rule* fails_by = nullptr;  ///< The rule by which it is FALSE, if there is one.
  bool may_lapse = false;          ///< Since then, a driver has had cause to take back a TRUE.
};

/// The name that a program's next link is to capture for transform feedback.
enum class Capture { nothing, unknown_name, position };

/// The ways in which a pipeline holds a program.
enum Use : size_t { kVertexStage, kFragmentStage, kActiveProgram, kUses };

struct ModelObject {
  bool exists = false;
  bool is_flagged = false;
  std::optional<bool> status = false;
  const Rule* status_rule = nullptr;
  ModelValidation validation;
  ModelLog log;

  Source source;    ///< A shader's.
  Source compiled;  ///< A shader's, as of its last compile.

  std::vector<Slot> shaders;  ///< A program's, in the order in which they were attached.
  bool is_separable = false;  ///< For its next link.
  Capture capture = Capture::nothing;
  bool was_linked_separable = false;
  bool has_fragment_stage = false;
  bool has_samplers = false;
  bool has_sampler_conflict = false;

  std::array<std::optional<Slot>, kUses> programs{};  ///< A pipeline's.
  /// One of them was linked, while in a stage, in a way that a new pipeline could not take.
  bool has_doubtful_stage = false;

  [[nodiscard]] bool holds(Slot other) const {
    return std::ranges::count(shaders, other) + std::ranges::count(programs, other) > 0;
  }
  [[nodiscard]] bool can_be_staged() const { return status == true && was_linked_separable; }
};

class Model {
 public:
  /// ES lets a compiler leave mistakes to the link, and a program hold one shader of a stage.
  Model(bool es, bool has_two_vertex_shaders)
      : es_(es), has_two_vertex_shaders_(has_two_vertex_shaders) {}

  ModelObject& operator[](Slot slot) { return objects_[slot]; }
  [[nodiscard]] std::optional<Slot> current_program() const { return current_; }

  [[nodiscard]] std::vector<Slot> existing() const;
  /// Whether it is current, attached, or in a pipeline.
  [[nodiscard]] bool is_held(Slot slot) const;

  void create(Slot slot);
  void set_source(Slot shader, Source source);
  void compile(Slot shader);
  [[nodiscard]] bool can_attach(Slot program, Slot shader) const;
  void set_attached(Slot program, Slot shader, bool attached);
  void link(Slot program);
  /// glCreateShaderProgramv
  void create_program(Slot program, const Source& source);
  void load_binary(Slot program, bool is_its_own);
  void set_sampler_conflict(Slot program, bool conflict);
  void validate(Slot program);
  /// None stands for no program, and for one that the model does not know.
  void set_program(Slot pipeline, Use use, std::optional<Slot> program);
  /// A driver may validate a pipeline that is bound, and say so in its log.
  void bind(Slot pipeline);
  void validate_pipeline(Slot pipeline, bool has_no_stages);
  void use(std::optional<Slot> program);
  void erase(Slot slot);
  /// A valid command that writes no log. With no slot it is about no object at all.
  void other_command(std::optional<Slot> slot);
  void refused_command();
  void let_validations_lapse();
  /// glObjectLabel, after which a log may call the object by its new name.
  void rename(Slot slot);

  /// The flagged objects that nothing holds any more, each with the rule that ends it.
  std::vector<std::pair<Slot, const Rule*>> remove_deleted();

 private:
  void write_log(Slot slot, const Rule& rule, std::set<std::string> may_quote);
  void write_validation(Slot slot, const Rule& log_rule, std::set<std::string> may_quote,
                        const Rule* fails_by);
  /// What a link and a load have in common.
  void replace_executable(Slot program, std::optional<bool> status);
  [[nodiscard]] std::optional<bool> link_status(const ModelObject& program) const;
  [[nodiscard]] bool has_one_vertex_main(const ModelObject& program) const;
  [[nodiscard]] std::set<std::string> words_of_shaders(Slot program) const;
  [[nodiscard]] std::set<std::string> words_of_programs(Slot pipeline) const;

  bool es_;
  bool has_two_vertex_shaders_;  ///< The third shader is one too.
  std::array<ModelObject, kSlots> objects_{};
  std::optional<Slot> current_;
  std::set<Slot> were_held_;
};

}  // namespace infolog::search
