#include "cases/search/sequences/model.hpp"

#include <utility>

namespace infolog::search {
namespace {

using Sort = Source::Sort;

constexpr const Rule& kOwnLog = "shader-log.compile.per-object"_rule;
constexpr const Rule& kCompileStatus = "shader-log.compile.status"_rule;
constexpr const Rule& kLinkStatus = "program-log.link.status"_rule;
constexpr const Rule& kValidateStatus = "program-log.validate.status"_rule;

/// Once a command keeps the log only under a SHOULD, a change can only be a warning.
void keep(ModelLog& log, const Rule& rule) {
  if (log.kept_by == nullptr || is_mandatory(log.kept_by->strength)) log.kept_by = &rule;
}

}  // namespace

std::vector<Slot> Model::existing() const {
  std::vector<Slot> slots;
  for (size_t i = 0; i < kSlots; ++i) {
    if (objects_[i].exists) slots.push_back(static_cast<Slot>(i));
  }
  return slots;
}

bool Model::is_held(Slot slot) const {
  return current_ == slot ||
         std::ranges::any_of(objects_, [&](const ModelObject& it) { return it.holds(slot); });
}

void Model::other_command(std::optional<Slot> slot) {
  for (size_t i = 0; i < kSlots; ++i) {
    const auto other = static_cast<Slot>(i);
    const bool is_related =
        !slot || other == *slot || objects_[*slot].holds(other) || objects_[other].holds(*slot);
    keep(objects_[other].log, !is_related ? kOwnLog
                              : kind_of(other) == Kind::shader
                                  ? "shader-log.other-commands.log-kept"_rule
                                  : "program-log.shader-edits.log-kept"_rule);
  }
}

void Model::refused_command() {
  for (ModelObject& object : objects_) keep(object.log, "error.state-untouched"_rule);
}

void Model::rename(Slot slot) {
  other_command(slot);
  ModelLog& log = objects_[slot].log;
  if (log.writes > 0) ++log.writes;
}

void Model::write_log(Slot slot, const Rule& rule, std::set<std::string> may_quote) {
  other_command(slot);
  ModelLog& log = objects_[slot].log;
  log.earlier_words.merge(log.may_quote);
  log = {.writes = log.writes + 1,
         .written_by = &rule,
         .may_quote = std::move(may_quote),
         .earlier_words = std::move(log.earlier_words)};
}

void Model::create(Slot slot) {
  other_command(slot);
  objects_[slot] = {.exists = true,
                    .status_rule = kind_of(slot) == Kind::shader ? &kCompileStatus : &kLinkStatus};
  if (kind_of(slot) == Kind::program) objects_[slot].validation.fails_by = &kValidateStatus;
  were_held_.erase(slot);
}

void Model::set_source(Slot shader, Source source) {
  keep(objects_[shader].log, "shader-log.source.log-kept"_rule);
  other_command(shader);
  objects_[shader].source = std::move(source);
  objects_[shader].status_rule = &"shader-log.source.status-kept"_rule;
}

void Model::compile(Slot shader) {
  ModelObject& object = objects_[shader];
  const Source& source = object.compiled = object.source;
  write_log(shader, "shader-log.compile.overwrites"_rule, {source.word});

  if (source.has_error_directive()) object.log.must_quote = source.word;
  object.status = !source.is_wrong();
  object.status_rule = &kCompileStatus;
  // A compiler may already refuse what could never link.
  const bool is_open =
      source.sort == Sort::none || (source.sort >= Sort::no_main && !source.is_wrong());
  if (is_open || (es_ && source.is_wrong())) object.status.reset();
}

bool Model::can_attach(Slot program, Slot shader) const {
  const ModelObject& holder = objects_[program];
  const bool has_rival = es_ && has_two_vertex_shaders_ && shader != kFragmentShader &&
                         (holder.holds(kVertexShader) || holder.holds(kThirdShader));
  return !holder.holds(shader) && !has_rival;
}

void Model::set_attached(Slot program, Slot shader, bool attached) {
  other_command(program);
  other_command(shader);
  std::vector<Slot>& shaders = objects_[program].shaders;
  attached ? shaders.push_back(shader) : void(std::erase(shaders, shader));
}

std::set<std::string> Model::words_of_shaders(Slot program) const {
  std::set<std::string> words;
  for (const Slot shader : objects_[program].shaders)
    words.insert({objects_[shader].source.word, objects_[shader].compiled.word});
  return words;
}

/// True as well if it has no vertex shader.
bool Model::has_one_vertex_main(const ModelObject& program) const {
  int shaders = 0;
  int mains = 0;
  for (const Slot slot : program.shaders) {
    if (slot == kFragmentShader || (slot == kThirdShader && !has_two_vertex_shaders_)) continue;
    const Sort sort = objects_[slot].compiled.sort;
    // Whether a shader without any text counts is open.
    if (sort == Sort::none || sort == Sort::empty || sort == Sort::no_strings) return true;
    ++shaders;
    mains += sort == Sort::no_main ? 0 : 1;
  }
  return shaders == 0 || mains == 1;
}

/// For a program whose shaders are all compiled.
std::optional<bool> Model::link_status(const ModelObject& program) const {
  if (!has_one_vertex_main(program) ||
      (program.capture == Capture::unknown_name && program.holds(kVertexShader)))
    return false;
  if (program.shaders.size() != 2 || program.holds(kThirdShader)) return std::nullopt;
  const Source& vertex = objects_[kVertexShader].compiled;
  const Source& fragment = objects_[kFragmentShader].compiled;
  const auto suits_any = [](const Source& it) {
    return it.sort == Sort::clean || it.sort == Sort::warning || it.sort == Sort::samplers;
  };
  const auto are_both = [&](Sort sort) { return vertex.sort == sort && fragment.sort == sort; };
  if (program.capture == Capture::nothing && suits_any(vertex) && suits_any(fragment)) return true;
  if (program.is_separable) return std::nullopt;
  if ((are_both(Sort::uniform) || are_both(Sort::varying)) && vertex.word == fragment.word)
    return false;
  if (are_both(Sort::built_ins) || (vertex.sort == Sort::position && suits_any(fragment)))
    return true;
  return std::nullopt;
}

void Model::replace_executable(Slot program, std::optional<bool> status) {
  ModelObject& object = objects_[program];
  object.status = status;
  object.was_linked_separable = object.is_separable;
  object.has_samplers = object.has_sampler_conflict = false;
  for (ModelObject& holder : objects_)
    holder.has_doubtful_stage |= holder.holds(program) && !object.can_be_staged();
  let_validations_lapse();
}

void Model::link(Slot program) {
  write_log(program, "program-log.link.overwrites"_rule, words_of_shaders(program));
  ModelObject& object = objects_[program];
  const bool lacks_compile = std::ranges::any_of(object.shaders, [&](Slot it) {
    return objects_[it].status == false || objects_[it].compiled.is_wrong();
  });
  replace_executable(program, lacks_compile ? false : link_status(object));
  object.status_rule = lacks_compile ? &"program-log.link.uncompiled-shader"_rule : &kLinkStatus;
  object.has_fragment_stage = object.holds(kFragmentShader);
  object.has_samplers =
      object.status == true && objects_[kFragmentShader].compiled.sort == Sort::samplers;
}

void Model::create_program(Slot program, const Source& source) {
  create(program);
  write_log(program, "create-program.compile-log-copied"_rule, {source.word});
  ModelObject& object = objects_[program];
  object.is_separable = true;
  replace_executable(program, !source.is_wrong() && source.sort != Sort::no_main);
  if (source.has_error_directive()) object.log.must_quote = source.word;
}

void Model::load_binary(Slot program, bool is_its_own) {
  ModelObject& object = objects_[program];
  write_log(program, "program-binary.load.updates-log"_rule,
            is_its_own ? object.log.may_quote : words_of_shaders(program));
  replace_executable(program, is_its_own ? std::nullopt : std::optional(false));
  object.status_rule = &"program-binary.load.rejected"_rule;
}

void Model::set_sampler_conflict(Slot program, bool conflict) {
  use(program);
  objects_[program].has_sampler_conflict = conflict;
}

void Model::let_validations_lapse() {
  for (ModelObject& object : objects_) object.validation.may_lapse = true;
}

void Model::write_validation(Slot slot, const Rule& log_rule, std::set<std::string> may_quote,
                             const Rule* fails_by) {
  // A validation may repeat what the link said.
  may_quote.insert(objects_[slot].log.may_quote.begin(), objects_[slot].log.may_quote.end());
  write_log(slot, log_rule, std::move(may_quote));
  objects_[slot].validation = {.fails_by = fails_by};
}

void Model::validate(Slot program) {
  const ModelObject& object = objects_[program];
  // A program that is in use keeps its executable through a failed link.
  const bool cannot_run = object.status == false && !is_held(program);
  write_validation(program, "program-log.validate.overwrites"_rule, words_of_shaders(program),
                   object.has_sampler_conflict ? &"program-log.validate.sampler-conflict"_rule
                   : cannot_run                ? &kValidateStatus
                                               : nullptr);
}

void Model::set_program(Slot pipeline, Use use, std::optional<Slot> program) {
  ModelObject& object = objects_[pipeline];
  other_command(pipeline);
  object.programs[use] = program;
  other_command(pipeline);
  if (!object.programs[kVertexStage] && !object.programs[kFragmentStage])
    object.has_doubtful_stage = false;
  let_validations_lapse();
}

/// Those of earlier links too, since a failed link leaves the executable in its stages.
std::set<std::string> Model::words_of_programs(Slot pipeline) const {
  std::set<std::string> words;
  for (const std::optional<Slot> program : objects_[pipeline].programs) {
    if (!program) continue;
    const ModelLog& log = objects_[*program].log;
    words.insert(log.may_quote.begin(), log.may_quote.end());
    words.insert(log.earlier_words.begin(), log.earlier_words.end());
  }
  return words;
}

void Model::bind(Slot pipeline) {
  other_command(pipeline);
  ModelLog& log = objects_[pipeline].log;
  ++log.writes;
  log.may_quote.merge(words_of_programs(pipeline));
}

void Model::validate_pipeline(Slot pipeline, bool has_no_stages) {
  const auto& programs = objects_[pipeline].programs;
  const Rule* fails_by = has_no_stages ? &"pipeline-log.validate.empty-pipeline"_rule : nullptr;
  for (const std::optional<Slot> slot : {programs[kVertexStage], programs[kFragmentStage]}) {
    if (!slot) continue;
    const ModelObject& program = objects_[*slot];
    const bool is_half_used =
        program.has_fragment_stage && programs[kVertexStage] != programs[kFragmentStage];
    if (program.status == true && (is_half_used || !program.was_linked_separable))
      fails_by = &"pipeline-log.validate.status"_rule;
  }
  write_validation(pipeline, "pipeline-log.validate.not-stale"_rule, words_of_programs(pipeline),
                   fails_by);
}

void Model::use(std::optional<Slot> program) {
  other_command(std::nullopt);
  if (std::exchange(current_, program) || program) let_validations_lapse();
}

void Model::erase(Slot slot) {
  other_command(slot);
  objects_[slot].is_flagged = true;
}

std::vector<std::pair<Slot, const Rule*>> Model::remove_deleted() {
  std::vector<std::pair<Slot, const Rule*>> gone;
  // Holders first, for one that goes lets go of what it holds.
  for (size_t i = kSlots; i-- > 0;) {
    const auto slot = static_cast<Slot>(i);
    if (!objects_[slot].is_flagged) continue;
    if (is_held(slot)) {
      were_held_.insert(slot);
      continue;
    }
    other_command(slot);
    objects_[slot] = {};
    gone.emplace_back(slot, kind_of(slot) != Kind::shader ? &"program-log.delete.unused"_rule
                            : were_held_.contains(slot)   ? &"shader-log.delete.last-detach"_rule
                                                          : &"shader-log.delete.unattached"_rule);
  }
  return gone;
}

}  // namespace infolog::search
