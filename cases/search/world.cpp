#include "cases/search/world.hpp"

#include "cases/checks/refusing.hpp"
#include "cases/checks/staleness.hpp"
#include "harness/base/text.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

std::set<std::string> unique_words_in(std::string_view log) {
  std::set<std::string> words;
  for (size_t at = 0; (at = log.find(kUniqueWordPrefix, at)) != std::string_view::npos; ++at) {
    if (is_unique(log.substr(at, kUniqueSize))) words.emplace(log.substr(at, kUniqueSize));
  }
  return words;
}

}  // namespace

void World::require(bool holds) {
  if (!holds) inconclusive("the driver's objects no longer match the model");
}

bool World::reports_errors() const {
  return probe.has(need::errors) && setting.context != ContextKind::no_error;
}

bool World::has_pipelines() const {
  return !setting.getter->is_arb() && probe.has(need::pipelines);
}

const Stage& World::stage_of(Slot shader) const {
  return shader == kFragmentShader ? kFragment
         : shader == kThirdShader  ? *setting.third_stage
                                   : kVertex;
}

std::string World::text_of(const Source& source, const Stage& stage) const {
  const Glsl glsl(probe.context(), stage);
  const std::string& word = source.word;
  const bool is_vertex = &stage == &kVertex;
  switch (source.sort) {
    case Sort::warning: return warning_source(glsl, word);
    case Sort::built_ins:
      return format("{}void main() {{ {} }}\n", declaration_of(word),
                    is_vertex ? "gl_FrontColor = gl_TexCoord[1] = gl_Position = gl_Vertex;"
                              : "gl_FragColor = gl_Color + gl_TexCoord[1];");
    case Sort::samplers: return sampling_source(glsl, word, {kSampler2D, kSamplerCube});
    case Sort::uniform: return mismatch_source(glsl, word).bytes;
    case Sort::empty: return "";
    case Sort::directive: return glsl.shader("#error " + word + '\n');
    case Sort::long_directive:
      return glsl.shader(repeat("#error " + word + repeat(" and so on", 20) + "\n", 6).bytes);
    case Sort::unknown_name: return glsl.shader("", word + " = true; ");
    case Sort::many_names: return glsl.shader("", repeat(word + " = true;\n", 3).bytes);
    default: return glsl.shader(declaration_of(word));
  }
}

void World::put(Slot slot, Object made) {
  objects_[slot] = std::move(made);
  seen_[slot] = {};
}

Object& World::object(Slot slot) {
  if (!model[slot].exists) {
    put(slot, create(probe, setting.getter->sibling(kind_of(slot)), stage_of(slot)));
    model.create(slot);
  }
  return *objects_[slot];
}

void World::set_source(Slot shader, const Source& source) {
  infolog::set_source(probe, object(shader), {text_of(source, stage_of(shader))});
  model.set_source(shader, source);
}

void World::compile(Slot shader) {
  build(probe, object(shader));
  model.compile(shader);
}

void World::compile(Slot shader, const Source& source) {
  set_source(shader, source);
  compile(shader);
}

void World::set_attached(Slot program, Slot shader, bool attached) {
  if (attached ? !model.can_attach(program, shader, setting.third_stage == &kVertex)
               : !model[program].shaders.contains(shader))
    return;
  const Commands& commands = setting.getter->commands;
  const Int holder = object(program).name;
  probe.call(attached ? commands.attach : commands.detach, holder, object(shader).name);
  model.set_attached(program, shader, attached);
  remove_deleted();
}

void World::link(Slot program) {
  build(probe, object(program));
  model.link(program);
}

void World::link_pair(Slot program, const Source& vertex, const Source& fragment) {
  if (model[program].is_separable) free_slot(program);
  set_attached(program, kThirdShader, false);
  for (const Slot shader : {kVertexShader, kFragmentShader}) {
    compile(shader, shader == kVertexShader ? vertex : fragment);
    set_attached(program, shader, true);
  }
  link(program);
}

void World::validate(Slot program) {
  infolog::validate(probe, object(program));
  model.validate(program);
}

void World::use(std::optional<Slot> program) {
  if (program && model[*program].status != true) return;
  program ? infolog::use(probe, object(*program)) : probe.call(setting.getter->commands.use, 0);
  model.use(program);
  remove_deleted();
}

void World::erase(Slot slot) {
  if (!model[slot].exists) return;
  destroy(probe, object(slot));
  model.erase(slot);
  remove_deleted();
}

bool World::free_slot(Slot slot) {
  erase(slot);
  return !model[slot].exists;
}

void World::remove_deleted() {
  for (const auto& [slot, rule] : model.remove_deleted()) {
    if (slot == kPipelineSlot || setting.getter->is_arb()) continue;
    require(probe.expect(*rule, "whether the deleted object exists",
                         is(exists(probe, *objects_[slot]), GL_FALSE)));
  }
}

void World::expect_no_error() {
  require(probe.expect("error.failure-is-not-gl-error"_rule, "the error from valid commands",
                       none(probe.errors())));
}

void World::check_new_log(Slot slot, const Text& log) {
  const ModelObject& modelled = model[slot];
  const ModelLog& expected = modelled.log;
  // A command since the write may be what did the harm.
  const bool is_excused = expected.kept_by != nullptr && !is_mandatory(expected.kept_by->strength);
  const auto expect = [&](const Rule& rule, std::string_view what, const Claim& claim) {
    require(probe.expect(is_excused ? *expected.kept_by : rule, what, claim));
  };
  if (expected.writes == 0)
    return expect(*expected.written_by, "a new object's log", reads(log, ""));
  for (const std::string& word : unique_words_in(log.bytes)) {
    if (!expected.may_quote.contains(word))
      expect(*expected.written_by, "the log, for a word of another source", omits(log, word));
  }
  const bool is_shader = kind_of(slot) == Kind::shader;
  // An ES compiler may leave the message to the link.
  if (!expected.must_quote.empty() && !(is_shader && probe.context().es)) {
    expect(is_shader ? "glsl.error-directive.text-in-log"_rule : *expected.written_by, "the log",
           mentions(log, expected.must_quote));
  }
  const Text& before = seen_[slot].log;
  const auto is_in_before = [&](const std::string& word) { return contains(before.bytes, word); };
  if (!expected.is_plain || is_excused || !says_anything(log) ||
      before.bytes.size() < kUniqueSize || std::ranges::any_of(expected.may_quote, is_in_before))
    return;
  const Getter& getter = *object(slot).getter;
  const size_t findings = probe.finding_count();
  expect_replaced(probe, *expected.written_by, before, log, [&] {
    if (!modelled.has_samplers) return control_log(probe, getter, Outcome::success);
    const Object control = sampler_program(probe, getter);
    set_sampler_conflict(probe, control, false);
    for (int i = 0; i < 2; ++i) infolog::validate(probe, control);
    return checked_log(probe, control);
  });
  // The control may have changed the current program, which the model would not know of.
  require(probe.finding_count() == findings && !modelled.has_samplers);
}

Text World::check_log(Slot slot) {
  const Object& looked_at = object(slot);
  expect_no_error();
  ModelLog& modelled = model[slot].log;
  Text log;
  if (seen_[slot].writes == modelled.writes) {
    log = expect_same_log(
        probe, modelled.kept_by != nullptr ? *modelled.kept_by : "any-log.read.repeatable"_rule,
        {looked_at, seen_[slot].log}, "of an object that was not built");
    require(log.bytes == seen_[slot].log.bytes);
  } else {
    log = checked_log(probe, looked_at);
    check_new_log(slot, log);
    earlier_sizes.push_back(log.size());
  }
  modelled.kept_by = nullptr;
  seen_[slot] = {log, modelled.writes};
  return log;
}

void World::check_status(Slot slot) {
  const Object& looked_at = object(slot);
  ModelObject& modelled = model[slot];
  if (modelled.is_flagged) {
    require(probe.expect(kind_of(slot) == Kind::shader ? "shader-log.delete.attached"_rule
                                                       : "program-log.delete.in-use"_rule,
                         "DELETE_STATUS",
                         is(query(probe, looked_at, GL_DELETE_STATUS).number(), GL_TRUE)));
  }
  const Int observed = status(probe, looked_at);
  if (modelled.status)
    require(probe.expect(*modelled.status_rule, "the status of the latest build",
                         is(observed, *modelled.status)));
}

void World::check_all() {
  expect_no_error();
  for (size_t i = 0; i < kSlots; ++i) {
    if (const auto slot = static_cast<Slot>(i); model[slot].exists) {
      check_status(slot);
      check_log(slot);
    }
  }
}

}  // namespace infolog::search
