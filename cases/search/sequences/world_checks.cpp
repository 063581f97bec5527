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

}  // namespace

void World::require(bool holds) {
  if (!holds) inconclusive("the driver's objects no longer match the model");
}

void World::remove_deleted() {
  for (const auto& [slot, rule] : model.remove_deleted()) {
    if (slot == kPipelineSlot) continue;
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

void World::check_new_log(Slot slot, const Text& log) {
  const ModelLog& expected = model[slot].log;
  // A command since the write may be what did the harm.
  const bool is_excused = expected.kept_by != nullptr && !is_mandatory(expected.kept_by->strength);
  const auto expect = [&](const Rule& rule, std::string_view what, const Claim& claim) {
    require(probe.expect(is_excused ? *expected.kept_by : rule, what, claim));
  };
  if (expected.writes == 0)
    return expect(*expected.written_by, "a new object's log", reads(log, ""));
  for (const std::string& word : unique_words_in(log.bytes)) {
    if (expected.may_quote.contains(word)) continue;
    if (expected.earlier_words.contains(word))
      require(probe.expect(*expected.written_by, "the log, for a word of an earlier build",
                           omits(log, word)));
    expect(*expected.written_by, "the log, for a word of another source", omits(log, word));
  }
  const bool is_shader = kind_of(slot) == Kind::shader;
  // An ES compiler may leave the message to the link.
  if (!expected.must_quote.empty() && !(is_shader && probe.context().es)) {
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
  const size_t findings = probe.finding_count();
  bool changed_current = false;
  expect_replaced(probe, *expected.written_by, before, log, [&] {
    ++controls_;
    const Int was_current = integer(probe, GL_CURRENT_PROGRAM);
    Text control = checked_log(probe, tracked_[slot].rewrite());
    changed_current = integer(probe, GL_CURRENT_PROGRAM).value != was_current.value;
    return control;
  });
  require(probe.finding_count() == findings);
  if (!changed_current) return;
  const std::optional<Slot> current = model.current_program();
  require(!current || (!model[*current].is_flagged && model[*current].status == true));
  probe.call(setting.getter->commands.use, current ? object(*current).name : 0);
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
    require(log.bytes == tracked_[slot].seen_log.bytes);
  } else {
    log = checked_log(probe, checked);
    check_new_log(slot, log);
    earlier_sizes.push_back(log.size());
  }
  modelled.kept_by = nullptr;
  tracked_[slot].seen_log = log;
  tracked_[slot].seen_writes = modelled.writes;
  return log;
}

void World::check_status(Slot slot) {
  const Object& checked = object(slot);
  ModelObject& modelled = model[slot];
  if (modelled.is_flagged) {
    require(probe.expect(kind_of(slot) == Kind::shader ? "shader-log.delete.attached"_rule
                                                       : "program-log.delete.in-use"_rule,
                         "DELETE_STATUS",
                         is(query(probe, checked, GL_DELETE_STATUS).number(), GL_TRUE)));
  }
  const Int observed = status(probe, checked);
  if (modelled.status) {
    require(probe.expect(*modelled.status_rule, "the status of the latest build",
                         is(observed, *modelled.status)));
  } else if (std::exchange(tracked_[slot].has_open_link, false)) {
    ++controls_;
    require(probe.expect(*modelled.status_rule,
                         "LINK_STATUS, against a new program's with the same shaders",
                         is(observed, status(probe, tracked_[slot].remake()))));
  }
}

void World::check_all() {
  check_errors();
  for (const Slot slot : model.existing()) {
    check_status(slot);
    check_log(slot);
  }
}

}  // namespace infolog::search
