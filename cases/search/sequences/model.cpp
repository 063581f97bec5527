#include "cases/search/sequences/model.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

constexpr const Rule& kOwnLog = "shader-log.compile.per-object"_rule;
constexpr const Rule& kCompileStatus = "shader-log.compile.status"_rule;
constexpr const Rule& kLinkStatus = "program-log.link.status"_rule;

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
  if (slot == kPipelineSlot) objects_[slot].status.reset();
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

  if (source.sort == Sort::directive) object.log.must_quote = source.word;
  object.status = !source.is_wrong();
  object.status_rule = &kCompileStatus;
  // A compiler may already refuse what could never link.
  const bool is_open =
      source.sort == Sort::none || (source.sort >= Sort::no_main && source.sort <= Sort::empty);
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
    if (sort == Sort::none || sort == Sort::empty) return true;  // Whether it counts is open.
    ++shaders;
    mains += sort == Sort::no_main ? 0 : 1;
  }
  return shaders == 0 || mains == 1;
}

void Model::link(Slot program) {
  write_log(program, "program-log.link.overwrites"_rule, words_of_shaders(program));
  ModelObject& object = objects_[program];
  const bool lacks_compile = std::ranges::any_of(object.shaders, [&](Slot it) {
    return objects_[it].status == false || objects_[it].compiled.is_wrong();
  });
  object.status_rule = lacks_compile ? &"program-log.link.uncompiled-shader"_rule : &kLinkStatus;
  object.status = lacks_compile || !has_one_vertex_main(object) ||
                          (object.captures_unknown_name && object.holds(kVertexShader))
                      ? std::optional(false)
                      : std::nullopt;
  object.has_samplers = false;
  if (object.status == false || object.is_separable || object.shaders.size() != 2 ||
      object.holds(kThirdShader))
    return;
  const Source& vertex = objects_[kVertexShader].compiled;
  const Source& fragment = objects_[kFragmentShader].compiled;
  const auto suits_any = [](const Source& it) {
    return it.sort == Sort::clean || it.sort == Sort::warning || it.sort == Sort::samplers;
  };
  const auto are_both = [&](Sort sort) { return vertex.sort == sort && fragment.sort == sort; };
  if ((are_both(Sort::uniform) || are_both(Sort::varying)) && vertex.word == fragment.word)
    object.status = false;
  if (are_both(Sort::built_ins) || (suits_any(vertex) && suits_any(fragment))) object.status = true;
  object.has_samplers = object.status == true && fragment.sort == Sort::samplers;
}

void Model::create_program(Slot program, const Source& source) {
  create(program);
  write_log(program, "create-program.compile-log-copied"_rule, {source.word});
  ModelObject& object = objects_[program];
  object.is_separable = true;
  object.status = !source.is_wrong() && source.sort != Sort::no_main;
  if (source.sort == Sort::directive) object.log.must_quote = source.word;
}

void Model::load_binary(Slot program, bool is_its_own) {
  ModelObject& object = objects_[program];
  write_log(program, "program-binary.load.updates-log"_rule,
            is_its_own ? object.log.may_quote : words_of_shaders(program));
  object.status = is_its_own ? std::nullopt : std::optional(false);
  object.status_rule = &"program-binary.load.rejected"_rule;
  object.has_samplers = false;
}

void Model::validate(Slot slot) {
  // A validation may repeat what the link said.
  const ModelLog before = objects_[slot].log;
  std::set<std::string> words = words_of_shaders(slot);
  words.insert(before.may_quote.begin(), before.may_quote.end());
  write_log(slot,
            slot == kPipelineSlot ? "pipeline-log.validate.not-stale"_rule
                                  : "program-log.validate.overwrites"_rule,
            std::move(words));
}

void Model::validate_pipeline(bool has_no_stages) {
  validate(kPipelineSlot);
  ModelObject& pipeline = objects_[kPipelineSlot];
  pipeline.status = has_no_stages ? std::optional(false) : std::nullopt;
  pipeline.status_rule = &"pipeline-log.validate.empty-pipeline"_rule;
}

void Model::use(std::optional<Slot> program) {
  other_command(std::nullopt);
  current_ = program;
}

void Model::erase(Slot slot) {
  other_command(slot);
  objects_[slot].is_flagged = true;
}

std::vector<std::pair<Slot, const Rule*>> Model::remove_deleted() {
  std::vector<std::pair<Slot, const Rule*>> gone;
  // Programs first, for one that goes lets go of its shaders.
  for (size_t i = kSlots; i-- > 0;) {
    const auto slot = static_cast<Slot>(i);
    if (!objects_[slot].is_flagged) continue;
    if (current_ == slot || objects_[kFirstProgram].holds(slot) ||
        objects_[kSecondProgram].holds(slot)) {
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
