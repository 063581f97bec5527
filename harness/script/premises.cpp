#include "harness/script/premises.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "harness/script/effects.hpp"

namespace infolog {
namespace {

/// Stands for a piece of state by the history that decides it.
using Digest = uint64_t;
using Id = int64_t;

constexpr int64_t kCompletionStatus = 0x91B1;
constexpr int64_t kDebugLoggedMessages = 0x9145;
constexpr int64_t kAllShaderBits = 0xFFFFFFFF;
constexpr int64_t kActiveProgram = 0;  ///< In place of stage bits.

Digest digest(const auto&... parts) {
  Digest all = 0;
  ((all = (all ^ std::hash<std::decay_t<decltype(parts)>>{}(parts)) * 0x9E3779B97F4A7C15U + 1,
    all ^= all >> 29),
   ...);
  return all;
}

struct ObjectState {
  size_t made_by = 0;  ///< The index of a record.
  bool is_pipeline = false;
  bool is_flagged = false;
  bool is_gone = false;
  bool may_be_reused = false;  ///< Something was created after it went, and may have its name.
  Digest first_holders = 0;    ///< What kept it when it was deleted.
  Digest first_use = 0;        ///< What turned a pipeline's name into an object.
  Digest source = 0;           ///< Of a program: the options for its next link.
  Digest executable = 0;       ///< The last compile, link or load.
  Digest log = 0;
  Digest settings = 0;  ///< Its uniforms.
  std::set<Id> shaders;
  std::map<int64_t, Id> stages;
  /// Another context is sure to see a change once the writer has finished and the reader has bound.
  ContextKind writer = ContextKind::main;
  bool is_finished = false;
  std::set<ContextKind> bound_in;
};

struct ContextState {
  Id program = 0;
  Digest use = 0;  ///< The call that made that program current, and whether it could.
  Digest begin_end = 0;
  Digest list = 0;
  Digest feedback = 0;
  Digest loss = 0;
  Digest since_drain = 0;
  Digest unknown_calls = 0;
  Digest since_unknown_call = 0;
};

/// Follows a script through the state that the specifications describe.
class StateMachine {
 public:
  explicit StateMachine(const Script& script) {
    for (const Record& record : script) {
      context_ = record.context;
      last = step(record);
      ++index_;
    }
  }

  Digest last = 0;

  [[nodiscard]] std::optional<size_t> last_built() const {
    const auto found = objects_.find(last_built_);
    if (found == objects_.end() || found->second.is_gone || found->second.writer != context_)
      return std::nullopt;
    return found->second.made_by;
  }

 private:
  ContextState& context() { return contexts_[context_]; }

  Digest step(const Record& record) {
    switch (record.kind) {
      case Record::Kind::call: return call(record);
      case Record::Kind::drain:
        return answers_[record.id] = std::exchange(context().since_drain, 0);
      case Record::Kind::check: return of_all(record.arguments);
      case Record::Kind::refill:
        for (const Expr& buffer : record.arguments) answers_[buffer.number] = 0;
        return 0;
      case Record::Kind::destroy_context:
        contexts_.erase(static_cast<ContextKind>(record.id));
        release_unused();
        return 0;
      default: return context().since_unknown_call = digest(context().since_unknown_call);
    }
  }

  Digest of_all(const std::vector<Expr>& exprs) {
    Digest all = 0;
    for (const Expr& expr : exprs) all = digest(all, of(expr));
    return all;
  }

  Digest of(const Expr& expr) {
    // Which memory takes an answer, and whether a length is wanted, changes no answer.
    if (expr.op == Op::room || expr.op == Op::null || (expr.is_buffer() && expr.op != Op::memory))
      return 0;
    if (expr.is_buffer() || expr.is_reference()) {
      const auto object = objects_.find(expr.number);
      return digest(expr.number, object == objects_.end() ? answers_[expr.number]
                                                          : of(expr.number, object->second));
    }
    return digest(expr.op, expr.number, expr.text, of_all(expr.arguments));
  }

  Digest of(Id id, const ObjectState& object) {
    if (object.is_gone) return digest(object.may_be_reused, object.first_holders);
    const bool is_foreign = object.writer != context_;
    return digest(answers_[id], object.first_use, object.executable, object.log,
                  object.is_flagged ? holders_of(id) : 0, is_foreign && object.is_finished,
                  is_foreign && object.bound_in.contains(context_));
  }

  /// 0 if nothing keeps the object from being deleted.
  Digest holders_of(Id id) {
    Digest holders = 0;
    for (const auto& [kind, state] : contexts_) {
      if (state.program == id) holders = digest(holders, state.use);
    }
    for (const auto& [other_id, other] : objects_) {
      const auto is_stage = [&](const auto& stage) { return stage.second == id; };
      if (other.is_gone ||
          (!other.shaders.contains(id) && std::ranges::none_of(other.stages, is_stage)))
        continue;
      // On ES, attaching fails if the program already has a shader of that stage.
      for (const Id shader : other.shaders) holders = digest(holders, shader);
      holders = digest(holders, other_id, other.is_flagged ? holders_of(other_id) : 0);
    }
    return holders;
  }

  void release_unused() {
    for (bool again = true; std::exchange(again, false);) {
      for (auto& [id, object] : objects_) {
        if (object.is_flagged && !object.is_gone && holders_of(id) == 0)
          object.is_gone = again = true;
      }
    }
  }

  /// The object that an argument names, alone or as an array of one; 0 for any other value.
  Id id_in(const Record& record, size_t index) {
    if (index >= record.arguments.size()) return 0;
    const Expr* expr = &record.arguments[index];
    if (expr->op == Op::integers && expr->arguments.size() == 1) expr = expr->arguments.data();
    return expr->is_reference() && objects_.contains(expr->number) ? expr->number : 0;
  }

  Digest call(const Record& record) {
    const Effect effect = effect_of(record.name);
    ContextState& state = context();
    const Digest command =
        digest(record.name, context_, state.begin_end, state.list, state.feedback, state.loss);
    Digest answer = digest(command, of_all(record.arguments));
    const auto asks_for = [&](int64_t name) {
      return std::ranges::count(record.arguments, Expr{Op::constant, name}) > 0;
    };
    if (asks_for(kCompletionStatus) || asks_for(kDebugLoggedMessages))
      answer = digest(answer, state.unknown_calls, state.since_unknown_call);

    answers_[record.id] = answer;
    for (const Expr& argument : record.arguments) {
      const bool is_written = argument.op != Op::memory || effect == Effect::none;
      if (argument.is_buffer() && is_written)
        answers_[argument.number] = digest(answers_[argument.number], answer);
    }
    state.since_drain = digest(state.since_drain, answer);
    state.since_unknown_call =
        effect == Effect::unknown ? 0 : digest(state.since_unknown_call, answer);
    change_context(record, effect, answer);
    creates(effect) ? create(record, effect, answer) : change_object(record, effect, command);
    return answer;
  }

  void change_context(const Record& record, Effect effect, Digest answer) {
    ContextState& state = context();
    switch (effect) {
      case Effect::unknown: state.unknown_calls = digest(state.unknown_calls, answer); break;
      case Effect::begin: state.begin_end = answer; break;
      case Effect::end: state.begin_end = 0; break;
      case Effect::new_list: state.list = answer; break;
      case Effect::end_list: state.list = 0; break;
      case Effect::begin_feedback:
        state.feedback = digest(answer, state.use, state.unknown_calls);
        break;
      case Effect::end_feedback: state.feedback = 0; break;
      case Effect::lose_context: state.loss = answer; break;
      case Effect::name_string: named_strings_ = digest(named_strings_, answer); break;
      case Effect::finish:
        for (auto& [id, object] : objects_) object.is_finished |= object.writer == context_;
        break;
      case Effect::set_uniform:
        if (state.program != 0)
          objects_[state.program].settings =
              digest(objects_[state.program].settings, state.use, answer);
        break;
      case Effect::use_program: {
        if (state.feedback != 0) break;  // It is refused.
        const Id program = id_in(record, 0);
        state.use = program == 0 ? 0 : digest(program, objects_[program].executable);
        state.program = program;
        if (program != 0 && objects_[program].is_finished)
          objects_[program].bound_in.insert(context_);
        release_unused();
        break;
      }
      default: break;
    }
  }

  void create(const Record& record, Effect effect, Digest answer) {
    const bool is_pipeline = effect == Effect::create_pipeline;
    const Id id = is_pipeline ? record.arguments.at(1).number : record.id;
    for (auto& [other_id, other] : objects_) other.may_be_reused |= other.is_gone;
    objects_[id] = {.made_by = index_, .is_pipeline = is_pipeline, .writer = context_};
    if (effect == Effect::create_separable) write_log(id, objects_[id].executable = answer);
  }

  void write_log(Id id, Digest log) {
    ObjectState& object = objects_[id];
    object.log = log;
    object.writer = context_;
    object.is_finished = false;
    object.bound_in.clear();
    last_built_ = id;
  }

  Digest parts_of(const ObjectState& object) {
    Digest parts = 0;
    for (const Id shader : object.shaders)
      parts = digest(parts, shader, objects_[shader].executable);
    for (const auto& [bits, program] : object.stages) {
      parts =
          digest(parts, bits, program, objects_[program].executable, objects_[program].settings);
    }
    return parts;
  }

  void change_object(const Record& record, Effect effect, Digest command) {
    const Id id = id_in(record, id_in(record, 0) != 0 || effect == Effect::none ? 0 : 1);
    if (id == 0) return;
    ObjectState& object = objects_[id];
    if (object.is_pipeline && object.first_use == 0) object.first_use = command;
    const Digest given =
        record.arguments.size() < 2
            ? command
            : digest(command, of_all({record.arguments.begin() + 1, record.arguments.end()}));
    switch (effect) {
      case Effect::set_source: object.source = given; break;
      case Effect::compile:
        write_log(id, object.executable = digest(given, object.source, named_strings_));
        break;
      case Effect::load_shader_binary:
        object.source =
            digest(command, of_all({record.arguments.begin() + 2, record.arguments.end()}));
        write_log(id, object.executable = object.source);
        break;
      case Effect::specialize:
        write_log(id, object.executable = digest(given, object.executable));
        break;
      case Effect::load_program_binary: write_log(id, object.executable = given); break;
      case Effect::link:
        write_log(id, object.executable = digest(command, parts_of(object), object.source));
        object.settings = 0;
        break;
      case Effect::set_link_option: object.source = digest(object.source, given); break;
      case Effect::set_active_program: object.stages[kActiveProgram] = id_in(record, 1); break;
      case Effect::validate:
        write_log(id, digest(command, object.executable, object.settings,
                             object.is_pipeline ? parts_of(object) : 0));
        break;
      case Effect::attach: object.shaders.insert(id_in(record, 1)); break;
      case Effect::detach: object.shaders.erase(id_in(record, 1)); break;
      case Effect::use_stages:
        if (record.arguments.at(1).number == kAllShaderBits)
          std::erase_if(object.stages, [](const auto& it) { return it.first != kActiveProgram; });
        object.stages.erase(record.arguments[1].number);
        if (const Id program = id_in(record, 2); program != 0)
          object.stages[record.arguments[1].number] = program;
        break;
      case Effect::delete_object:
        if (!std::exchange(object.is_flagged, true)) object.first_holders = holders_of(id);
        break;
      default: break;
    }
    if (effect == Effect::detach || effect == Effect::use_stages ||
        effect == Effect::set_active_program || effect == Effect::delete_object)
      release_unused();
  }

  std::map<Id, ObjectState> objects_;
  std::map<ContextKind, ContextState> contexts_;
  std::map<Id, Digest> answers_;  ///< By the id of a result, a drain or a buffer.
  Digest named_strings_ = 0;
  ContextKind context_ = ContextKind::main;
  Id last_built_ = 0;
  size_t index_ = 0;
};

}  // namespace

uint64_t premises_of(const Script& script) { return StateMachine(script).last; }

std::optional<size_t> last_built_object(const Script& script) {
  return StateMachine(script).last_built();
}

}  // namespace infolog
