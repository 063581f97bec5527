// Holds the driver's objects to the model.
#include "cases/checks/refusing.hpp"
#include "cases/checks/staleness.hpp"
#include "cases/search/sequences/world.hpp"
#include "harness/base/text.hpp"

namespace infolog::search {
namespace {

std::set<std::string> unique_words_in(std::string_view log) {
  std::set<std::string> words;
  for (size_t at = 0; (at = log.find(kUniqueWordPrefix, at)) != std::string_view::npos; ++at) {
    if (is_unique(log.substr(at, kUniqueSize))) words.emplace(log.substr(at, kUniqueSize));
  }
  return words;
}

/// Whether the compile of a new shader quotes an #error. It is the second such compile, in case
/// only the first is faulty.
bool quotes_directive(Probe& probe, const Getter& getter, const Stage& stage) {
  built(probe, getter, Outcome::failure, stage);
  Object control = create(probe, getter, stage);
  const std::string word = rebuild(probe, control, Outcome::failure);
  return contains(checked_log(probe, control).bytes, word);
}

}  // namespace

void World::require(bool holds) const {
  if (!holds || has_lost_current_) inconclusive("the driver's objects no longer match the model");
}

void World::remove_deleted() {
  for (const auto& [slot, rule] : model.remove_deleted()) {
    if (kind_of(slot) == Kind::pipeline) continue;
    const Object& gone = *tracked_[slot].object;
    const size_t findings = probe.finding_count();
    if (reports_errors() && !has_pending_error_) {
      check_errors();
      expect_gone(probe, *rule, gone);
    } else if (!setting.getter->is_arb()) {
      probe.expect(*rule, "whether the deleted object exists", is(exists(probe, gone), GL_FALSE));
    }
    require(probe.finding_count() == findings);
  }
}

void World::check_errors() {
  const Errors errors = probe.errors();
  require(std::exchange(has_pending_error_, false)
              ? probe.expect("error.first-code-kept"_rule, "the errors pending",
                             includes(errors, GL_INVALID_ENUM))
              : probe.expect("error.failure-is-not-gl-error"_rule, "the error from valid commands",
                             none(errors)));
}

/// Whatever else has happened, a log can only be about the latest build.
void World::check_words(Slot slot, const Text& log) {
  const ModelLog& expected = model[slot].log;
  for (const std::string& word : unique_words_in(log.bytes)) {
    if (expected.may_quote.contains(word)) continue;
    require(probe.expect(*expected.written_by,
                         expected.earlier_words.contains(word)
                             ? "the log, for a word of an earlier build"
                             : "the log, for a word of another source",
                         omits(log, word)));
  }
}

void World::check_new_log(Slot slot, const Text& log) {
  const ModelLog& expected = model[slot].log;
  // A command since the write may be what did the harm.
  const bool is_excused = expected.kept_by != nullptr && !is_mandatory(expected.kept_by->strength);
  const auto expect = [&](const Rule& rule, std::string_view what, const Claim& claim) {
    require(probe.expect(is_excused ? *expected.kept_by : rule, what, claim));
  };
  if (expected.writes == 0)
    return expect(*expected.written_by, "a new object's log", reads(log, ""));
  check_words(slot, log);
  const bool is_shader = kind_of(slot) == Kind::shader;
  // An ES compiler may leave the mistake, and its message, to the link.
  const auto is_deferred = [&] {
    return is_shader && probe.context().es && !contains(log.bytes, expected.must_quote) &&
           !quotes_directive(probe, *setting.getter, stage_of(slot));
  };
  if (!expected.must_quote.empty() && !is_deferred()) {
    expect(is_shader ? "glsl.error-directive.text-in-log"_rule : *expected.written_by, "the log",
           mentions(log, expected.must_quote));
  }
  if (!is_excused) check_not_stale(slot, log);
}

/// No line of the log that was last seen is left, unless a control has that line too.
void World::check_not_stale(Slot slot, const Text& log) {
  const ModelLog& expected = model[slot].log;
  const Text& before = tracked_[slot].seen_log;
  const auto is_in_before = [&](const std::string& word) {
    return !word.empty() && contains(before.bytes, word);
  };
  if (!says_anything(log) || trim(before.bytes).size() < kUniqueSize ||
      std::ranges::any_of(expected.may_quote, is_in_before))
    return;
  if (kind_of(slot) == Kind::pipeline && !tracked_[slot].control_log) return;
  // Each validation after a failed link may speak of the executable that is left from before.
  if (expected.written_by == &"program-log.validate.overwrites"_rule &&
      tracked_[slot].seen_writer == expected.written_by && model[slot].status != true)
    return;
  const size_t findings = probe.finding_count();
  expect_replaced(probe, *expected.written_by, before, log, [&] {
    const std::optional<Text>& known = tracked_[slot].control_log;
    return known ? *known : checked_log(probe, make_control(tracked_[slot].rewrite));
  });
  require(probe.finding_count() == findings);
}

Object World::make_control(const Remake& remake) {
  const Int was_current = integer(probe, GL_CURRENT_PROGRAM);
  ++controls_;
  Object control = remake();
  if (integer(probe, GL_CURRENT_PROGRAM).value == was_current.value) return control;
  const std::optional<Slot> current = model.current_program();
  has_lost_current_ = current && (model[*current].is_flagged || model[*current].status != true);
  if (!has_lost_current_)
    probe.call(setting.getter->commands.use, current ? object(*current).name : 0);
  model.let_validations_lapse();
  return control;
}

Text World::check_log(Slot slot) {
  const Object& checked = object(slot);
  check_errors();
  ModelLog& modelled = model[slot].log;
  Text log;
  if (tracked_[slot].seen_writes == modelled.writes) {
    log = expect_same_log(
        probe, modelled.kept_by != nullptr ? *modelled.kept_by : "any-log.read.repeatable"_rule,
        {checked, tracked_[slot].seen_log}, "of an object that was not built");
    if (log.bytes != tracked_[slot].seen_log.bytes) {
      check_words(slot, log);
      require(false);
    }
  } else {
    log = checked_log(probe, checked);
    check_new_log(slot, log);
    earlier_sizes.push_back(log.size());
  }
  modelled.kept_by = nullptr;
  tracked_[slot].seen_log = log;
  tracked_[slot].seen_writer = modelled.written_by;
  tracked_[slot].seen_writes = modelled.writes;
  return log;
}

void World::check_status(Slot slot) {
  const Object& checked = object(slot);
  if (model[slot].is_flagged) {
    require(probe.expect(kind_of(slot) == Kind::shader ? "shader-log.delete.attached"_rule
                                                       : "program-log.delete.in-use"_rule,
                         "DELETE_STATUS",
                         is(query(probe, checked, GL_DELETE_STATUS).number(), GL_TRUE)));
  }
  if (kind_of(slot) != Kind::pipeline) check_build_status(slot);
  if (kind_of(slot) != Kind::shader) check_validation(slot);
}

void World::check_build_status(Slot slot) {
  const ModelObject& modelled = model[slot];
  const Int observed = status(probe, object(slot));
  if (modelled.status) {
    return require(probe.expect(*modelled.status_rule, "the status of the latest build",
                                is(observed, *modelled.status)));
  }
  auto& [needs_control, expected] = tracked_[slot].status;
  // To fail a wrong source is always right.
  const bool is_right = modelled.compiled.is_wrong() && observed.value == GL_FALSE;
  const bool has_control = std::exchange(needs_control, false) && !is_right;
  if (has_control) expected = status(probe, make_control(tracked_[slot].remake));
  if (expected) {
    require(probe.expect(*modelled.status_rule,
                         has_control ? "the status, against that of a new object built alike"
                                     : "the status of an object that was not built again",
                         is(observed, *expected)));
  }
  expected = observed;
}

void World::check_validation(Slot slot) {
  const ModelValidation modelled = model[slot].validation;
  const Int observed = query(probe, object(slot), GL_VALIDATE_STATUS).number();
  if (modelled.fails_by != nullptr)
    return require(probe.expect(*modelled.fails_by, "VALIDATE_STATUS", is(observed, GL_FALSE)));
  auto& [needs_control, expected] = tracked_[slot].validation;
  // A control costs a link, and the model knows the reasons for which a program has to fail.
  if (std::exchange(needs_control, false) && observed.value != GL_TRUE && !modelled.may_lapse) {
    const Object control = make_control(
        then(tracked_[slot].remake, [this](Object& it) { infolog::validate(probe, it); }));
    expected = query(probe, control, GL_VALIDATE_STATUS).number();
  }
  if (expected) {
    require(
        probe.expect(kind_of(slot) == Kind::program ? "program-log.validate.status"_rule
                                                    : "pipeline-log.validate.status"_rule,
                     "VALIDATE_STATUS",
                     modelled.may_lapse ? at_most(observed, *expected) : is(observed, *expected)));
  } else {
    expected = observed;
  }
}

void World::check_object(Slot slot) {
  const bool is_new_log = tracked_[slot].seen_writes != model[slot].log.writes;
  const auto check = [&] {
    check_status(slot);
    check_log(slot);
  };
  if (!setting.first_look) return check();
  is_new_log ? require(expect_first_look_waits(probe, object(slot), *setting.first_look, check))
             : check();
  // A driver may keep the log that it measures, and give that to a read after the next build.
  if (model[slot].log.writes % 2 == 1) query(probe, object(slot), GL_INFO_LOG_LENGTH);
}

void World::check_all() {
  check_errors();
  for (const Slot slot : model.existing()) check_object(slot);
}

}  // namespace infolog::search
