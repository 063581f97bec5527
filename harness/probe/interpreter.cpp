#include "harness/probe/interpreter.hpp"

#include <bit>
#include <cstring>
#include <deque>
#include <future>
#include <thread>

#include "harness/gl/dynamic_call.hpp"
#include "harness/probe/guarded_buffer.hpp"
#include "harness/script/effects.hpp"

namespace infolog {
namespace {

using Records = std::span<const Record>;

int64_t number_of(const void* pointer) { return std::bit_cast<intptr_t>(pointer); }

class Interpreter {
 public:
  Interpreter(gl::Session& session, Journal& journal) : session_(session), journal_(journal) {}

  Result run(Records records) {
    try {
      while (!records.empty() && !finding_) {
        const int thread = records.front().thread;
        const Records part = records.first(
            std::ranges::find_if(records, [&](const Record& it) { return it.thread != thread; }) -
            records.begin());
        thread == 0 ? run_here(part) : run_on_new_thread(part);
        records = records.subspan(part.size());
      }
    } catch (...) {
      clean_up();
      throw;
    }
    clean_up();
    if (!finding_) return {.verdict = Verdict::pass};
    return {
        .verdict = Verdict::fail, .broken = {finding_->rule}, .findings = {*finding_}, .log = log_};
  }

 private:
  void run_here(Records records) {
    for (const Record& record : records) {
      use(record.context);
      if (!finding_) run(record);
    }
  }

  void run_on_new_thread(Records records) {
    use(ContextKind::none);
    std::async(std::launch::async, [&] {
      const auto release = [](Interpreter* it) { it->use(ContextKind::none); };
      const std::unique_ptr<Interpreter, decltype(release)> guard(this, release);
      run_here(records);
    }).get();
  }

  void use(ContextKind kind) {
    if (std::exchange(current_, kind) == kind) return;
    if (kind != ContextKind::main && kind != ContextKind::none) others_.insert(kind);
    if (!session_.make_current(kind) && kind != ContextKind::none)
      throw Error("there is no {} context", name_of(kind));
  }

  void run(const Record& record) {
    switch (record.kind) {
      case Record::Kind::call: return call(record);
      case Record::Kind::drain: errors_[record.id] = drain(); return;
      case Record::Kind::check: return check(record);
      case Record::Kind::refill:
        for (const Expr& buffer : record.arguments) buffers_.at(buffer.number).refill();
        return;
      case Record::Kind::pause: return std::this_thread::sleep_for(std::chrono::milliseconds(10));
      case Record::Kind::destroy_context:
        if (const auto kind = static_cast<ContextKind>(record.id); others_.erase(kind) > 0)
          session_.destroy(kind);
        return;
      case Record::Kind::reuse: throw Error("the script needs an object of an earlier case");
    }
  }

  int64_t invoke(const std::string& name, const std::vector<int64_t>& arguments) {
    void* address = session_.display().address(name.c_str());
    if (address == nullptr) throw Error("the driver has no entry point for {}", name);
    journal_.enter(name);
    return gl::call_by_name(name, address, arguments);
  }

  std::array<int64_t, 2> drain() {
    constexpr size_t kMostFlags = 32;
    std::array<int64_t, 2> codes{};
    for (size_t i = 0; i < kMostFlags; ++i) {
      const int64_t code = invoke("glGetError", {});
      if (code == 0) break;
      if (i < codes.size()) codes[i] = code;
    }
    return codes;
  }

  void call(const Record& record) {
    std::vector<int64_t> arguments;
    arguments.reserve(record.arguments.size());
    for (const Expr& expr : record.arguments) arguments.push_back(argument(expr));
    results_[record.id] = invoke(record.name, arguments);
    for (const Expr& expr : record.arguments) {
      if (expr.op == Op::plain_buffer ||
          (expr.op == Op::text_buffer && record.arguments.at(1).op == Op::room))
        log_ = buffers_.at(expr.number).text();
    }
    if (current_ == ContextKind::main || current_ == ContextKind::sharing)
      plan_undoing(record, arguments);
  }

  void check(const Record& record) {
    const Value observed = value(record.arguments.at(0));
    const Value expected = value(record.arguments.at(1));
    if (is_about_text(record.relation) ? holds(record.relation, observed.text, expected.text)
                                       : holds(record.relation, observed.number, expected.number))
      return;
    Wording wording = put_into_words(record.relation, observed, expected);
    finding_ = {.rule = record.name,
                .what = record.what,
                .expected = std::move(wording.expected),
                .observed = std::move(wording.observed)};
  }

  GuardedBuffer& buffer(const Expr& expr) {
    if (const auto found = buffers_.find(expr.number); found != buffers_.end())
      return found->second;
    const int64_t given = expr.arguments.empty() ? 0 : value(expr.arguments[0]).number;
    const int64_t size = expr.op == Op::integer_buffer ? 4
                         : expr.op == Op::plain_buffer ? kPlainBufferSize
                                                       : given;
    if (size < 0 || size > (expr.op == Op::memory ? int64_t{kLogLimit} : INT32_MAX))
      throw Error("a buffer in the script has the size {}", size);
    // The probe's own buffers are in the first two slots.
    GuardedBuffer& made =
        buffers_.try_emplace(expr.number, 2 + buffers_.size(), size).first->second;
    if (expr.op == Op::plain_buffer || expr.op == Op::memory) std::memset(made.data(), 0, size);
    if (expr.op == Op::integer_buffer && !expr.arguments.empty()) {
      const auto primed = static_cast<int32_t>(given);
      std::memcpy(made.data(), &primed, sizeof(primed));
    }
    return made;
  }

  /// A number, or the address of something that lasts as long as the replay.
  int64_t argument(const Expr& expr) {
    if (expr.is_buffer()) return number_of(buffer(expr).data());
    if (expr.op == Op::integers) {
      std::vector<int32_t>& array = integers_.emplace_back();
      for (const Expr& item : expr.arguments)
        array.push_back(static_cast<int32_t>(value(item).number));
      return number_of(array.data());
    }
    if (expr.op == Op::strings) {
      std::vector<const char*>& array = strings_.emplace_back();
      for (const Expr& item : expr.arguments)
        array.push_back(texts_.emplace_back(value(item).text).c_str());
      return number_of(array.data());
    }
    const bool is_text = expr.op == Op::text || expr.op == Op::text_in || expr.op >= Op::prefix;
    return is_text ? number_of(texts_.emplace_back(value(expr).text).c_str()) : value(expr).number;
  }

  [[nodiscard]] Value reference(const Expr& expr) const {
    if (expr.op == Op::result) return {results_.at(expr.number)};
    if (expr.op <= Op::next_error) return {errors_.at(expr.number)[expr.op == Op::error ? 0 : 1]};
    const GuardedBuffer& buffer = buffers_.at(expr.number);
    const auto count = [](size_t bytes) { return Value{static_cast<int64_t>(bytes)}; };
    switch (expr.op) {
      case Op::text_in: return {.text = std::string(buffer.text())};
      case Op::is_terminated: return {buffer.text().size() < buffer.inside().size() ? 1 : 0};
      case Op::changed_in: return count(count_changed(buffer.inside()));
      case Op::changed_before: return count(buffer.changed_before());
      case Op::changed_after: return count(buffer.changed_after());
      case Op::changed_beside_integer:
        return count(buffer.changed_before() + buffer.changed_after());
      default: {
        int32_t number = 0;
        std::memcpy(&number, buffer.data(), sizeof(number));
        return {number};
      }
    }
  }

  [[nodiscard]] Value value(const Expr& expr) const {
    if (expr.is_reference()) return reference(expr);
    const auto part = [&](size_t i) {
      return i < expr.arguments.size() ? value(expr.arguments[i]) : Value();
    };
    switch (expr.op) {
      case Op::has_entry_point:
        return {session_.display().address(expr.text.c_str()) != nullptr ? 1 : 0};
      case Op::room:
        if (expr.arguments.empty()) return {expr.number};
        [[fallthrough]];
      case Op::sum:
      case Op::difference:
      case Op::as_float: return {number_from(expr.op, part(0).number, part(1).number)};
      case Op::size_of:
      case Op::length_query_for:
      case Op::visible_size_of:
      case Op::occurrences:
      case Op::nth_number: return {number_from(expr.op, part(0).text, part(1))};
      case Op::either: return part(part(1).number == part(2).number ? 1 : 0);
      case Op::prefix:
      case Op::repetition: return {.text = text_from(expr.op, part(0).text, part(1).number)};
      case Op::concatenation: {
        Value all;
        for (const Expr& each : expr.arguments) all.text += value(each).text;
        return all;
      }
      default: return {expr.number, expr.text};
    }
  }

  /// Other contexts are simply destroyed afterwards, with all that only they hold.
  void plan_undoing(const Record& record, const std::vector<int64_t>& arguments) {
    const Effect effect = effect_of(record.name);
    const bool is_handle = record.name.ends_with("ObjectARB");
    if (effect == Effect::delete_object && !record.arguments.empty()) {
      const Expr& name = record.arguments.back();
      deletions_.erase((name.arguments.empty() ? name : name.arguments[0]).number);
    } else if (creates(effect) && effect != Effect::create_pipeline) {
      deletions_[record.id] = {is_handle                         ? "glDeleteObjectARB"
                               : effect == Effect::create_shader ? "glDeleteShader"
                                                                 : "glDeleteProgram",
                               {results_[record.id]}};
    }
    if (current_ != ContextKind::main) return;
    switch (effect) {
      case Effect::create_pipeline:
        deletions_[record.arguments[1].number] = {
            "glDeleteProgramPipelines" + std::string(suffix_of(record.name)), arguments};
        break;
      case Effect::begin: endings_["glEnd"] = {}; break;
      case Effect::new_list: endings_["glEndList"] = {}; break;
      case Effect::end:
      case Effect::end_list: endings_.erase(record.name); break;
      case Effect::use_program: endings_[record.name] = {0}; break;
      default:
        if (record.name == "glBindBuffer") endings_[record.name] = {arguments[0], 0};
    }
  }

  void clean_up() {
    use(ContextKind::main);
    for (const ContextKind kind : others_) session_.destroy(kind);
    for (const auto& [function, arguments] : endings_) invoke(function, arguments);
    for (const auto& [id, deletion] : deletions_) invoke(deletion.first, deletion.second);
    drain();
  }

  gl::Session& session_;
  Journal& journal_;
  ContextKind current_ = ContextKind::main;
  std::set<ContextKind> others_;
  std::map<int64_t, int64_t> results_;
  std::map<int64_t, std::array<int64_t, 2>> errors_;
  std::map<int64_t, GuardedBuffer> buffers_;
  std::deque<std::string> texts_;
  std::deque<std::vector<int32_t>> integers_;
  std::deque<std::vector<const char*>> strings_;
  std::map<std::string, std::vector<int64_t>> endings_;
  std::map<int64_t, std::pair<std::string, std::vector<int64_t>>> deletions_;
  std::optional<Finding> finding_;
  std::string log_;
};

}  // namespace

Result replay(Script script, gl::Session& session, Journal& journal) {
  // Or a shader cache would remember what the replay before this one compiled.
  static uint64_t uniques = 1;
  rename_uniques(script,
                 [](const std::string& old) { return next_unique(old.substr(0, 2), uniques); });
  return Interpreter(session, journal).run(script);
}

}  // namespace infolog
