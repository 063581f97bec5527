#include "harness/probe/interpreter.hpp"

#include <bit>
#include <cstring>
#include <forward_list>
#include <future>
#include <ranges>
#include <thread>

#include "harness/base/race.hpp"
#include "harness/gl/dynamic_call.hpp"
#include "harness/probe/guarded_buffer.hpp"
#include "harness/script/effects.hpp"

namespace infolog {
namespace {

using Records = std::span<const Record>;

int64_t number_of(const void* pointer) { return std::bit_cast<intptr_t>(pointer); }

/// What one call is given to read.
struct Inputs {
  std::forward_list<std::string> texts;
  std::forward_list<std::vector<int32_t>> integers;
  std::forward_list<std::vector<const char*>> strings;
};

class Interpreter {
 public:
  Interpreter(gl::Session& session, Journal& journal) : session_(session), journal_(journal) {}

  Result run(Records records) {
    try {
      std::vector<Records> laps;
      while (!records.empty() && broken_ == nullptr) {
        const int thread = records.front().thread;
        const Records part = records.first(
            std::ranges::find_if(records, [&](const Record& it) { return it.thread != thread; }) -
            records.begin());
        // A first lap, run alone, adds all the keys that the racing threads will find in the maps.
        if (part.front().laps > 0) laps.push_back(part);
        thread == 0 || part.front().laps > 0 ? run_here(part) : run_on_new_thread(part);
        records = records.subspan(part.size());
      }
      if (broken_ == nullptr && laps.size() > 1) race(laps);
    } catch (...) {
      clean_up();
      throw;
    }
    clean_up();
    if (was_lost_) session_.replace_contexts();
    if (was_lost_ || ran_out_of_memory_) {
      session_.stock.clear();
      broken_ = nullptr;
      return {.verdict = Verdict::inconclusive, .reason = "GL's state is undefined"};
    }
    if (broken_ == nullptr) return {.verdict = Verdict::pass};
    return {
        .verdict = Verdict::fail, .broken = {finding_.rule}, .findings = {finding_}, .log = log_};
  }

  /// The check that failed, if one did.
  [[nodiscard]] const Record* broken() const { return broken_; }

 private:
  void run_here(Records records) {
    for (const Record& record : records) {
      use(record.context);
      if (broken_ == nullptr) run(record);
    }
  }

  void race(const std::vector<Records>& laps) {
    use(ContextKind::none);
    is_racing_ = true;
    std::vector<Racer> racers;
    for (const Records lap : laps) {
      const ContextKind kind = lap.front().context;
      racers.push_back({.start = [this, kind] { make_current(kind); },
                        .lap = [this, lap] { return run_lap(lap); },
                        .finish = [this] { make_current(ContextKind::none); },
                        .laps = lap.front().laps});
    }
    const auto end = [](Interpreter* it) { it->is_racing_ = false; };
    const std::unique_ptr<Interpreter, decltype(end)> guard(this, end);
    run_race(racers);
  }

  bool run_lap(Records lap) {
    for (const Record& record : lap) {
      for (const Expr& argument : record.arguments) {
        if (argument.is_buffer() && argument.op != Op::memory)
          fill(buffers_.at(argument.number), argument);
      }
      if (broken_ == nullptr) run(record);
    }
    return broken_ == nullptr;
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
    if (kind > ContextKind::sharing && kind != ContextKind::none) others_.insert(kind);
    make_current(kind);
  }

  void make_current(ContextKind kind) {
    const std::scoped_lock lock(session_mutex_);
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
        endings_.erase(static_cast<ContextKind>(record.id));
        session_.destroy(static_cast<ContextKind>(record.id));
        return;
      case Record::Kind::reuse: throw Error("the script needs an object of an earlier case");
    }
  }

  int64_t invoke(const std::string& name, const std::vector<int64_t>& arguments) {
    void*& address = addresses_[name];
    if (address == nullptr) address = session_.display().address(name.c_str());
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
      if (code == GL_OUT_OF_MEMORY) ran_out_of_memory_ = true;
      if (code == GL_CONTEXT_LOST && current_ != ContextKind::robust) was_lost_ = true;
      if (i < codes.size()) codes[i] = code;
    }
    return codes;
  }

  void call(const Record& record) {
    std::vector<int64_t> arguments;
    arguments.reserve(record.arguments.size());
    Inputs inputs;
    for (const Expr& expr : record.arguments) arguments.push_back(argument(expr, inputs));
    results_[record.id] = invoke(record.name, arguments);
    if (is_racing_) return;
    for (const Expr& expr : record.arguments) {
      if (expr.op == Op::plain_buffer ||
          (expr.op == Op::text_buffer && record.arguments.at(1).op == Op::room))
        log_ = buffers_.at(expr.number).text();
    }
    if (current_ <= ContextKind::sharing) plan_undoing(record, arguments);
  }

  void check(const Record& record) {
    const Value observed = value(record.arguments.at(0));
    const Value expected = value(record.arguments.at(1));
    if (is_about_text(record.relation) ? holds(record.relation, observed.text, expected.text)
                                       : holds(record.relation, observed.number, expected.number))
      return;
    if (const Record* none = nullptr; !broken_.compare_exchange_strong(none, &record)) return;
    if (is_racing_) log_.clear();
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
    fill(made, expr);
    return made;
  }

  void fill(GuardedBuffer& buffer, const Expr& expr) const {
    buffer.refill();
    if (expr.op == Op::plain_buffer || expr.op == Op::memory)
      std::memset(buffer.data(), 0, buffer.inside().size());
    if (expr.op == Op::integer_buffer && !expr.arguments.empty()) {
      const auto primed = static_cast<int32_t>(value(expr.arguments[0]).number);
      std::memcpy(buffer.data(), &primed, sizeof(primed));
    }
  }

  /// A number, or the address of a buffer or of something in `inputs`.
  int64_t argument(const Expr& expr, Inputs& inputs) {
    if (expr.is_buffer()) return number_of(buffer(expr).data());
    if (expr.op == Op::integers) {
      std::vector<int32_t>& array = inputs.integers.emplace_front();
      for (const Expr& item : expr.arguments)
        array.push_back(static_cast<int32_t>(value(item).number));
      return number_of(array.data());
    }
    if (expr.op == Op::strings) {
      std::vector<const char*>& array = inputs.strings.emplace_front();
      for (const Expr& item : expr.arguments)
        array.push_back(inputs.texts.emplace_front(value(item).text).c_str());
      return number_of(array.data());
    }
    const bool is_text = expr.op == Op::text || expr.op == Op::text_in || expr.op >= Op::prefix;
    return is_text ? number_of(inputs.texts.emplace_front(value(expr).text).c_str())
                   : value(expr).number;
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

  /// Contexts outside the main one's share group are simply destroyed afterwards.
  void plan_undoing(const Record& record, const std::vector<int64_t>& arguments) {
    const Effect effect = effect_of(record.name);
    std::map<std::string, Call>& endings = endings_[current_];
    const auto key = [](const Expr& name) {
      return format("object {}", (name.arguments.empty() ? name : name.arguments[0]).number);
    };
    switch (effect) {
      case Effect::create_pipeline:
        endings[key(record.arguments.at(1))] = {
            "glDeleteProgramPipelines" + std::string(suffix_of(record.name)), arguments};
        break;
      case Effect::create_shader:
      case Effect::create_program:
      case Effect::create_separable:
        endings_[ContextKind::main][key({Op::result, record.id})] = {
            record.name.ends_with("ObjectARB") ? "glDeleteObjectARB"
            : effect == Effect::create_shader  ? "glDeleteShader"
                                               : "glDeleteProgram",
            {results_[record.id]}};
        break;
      case Effect::delete_object:
        endings.erase(key(record.arguments.at(record.arguments.size() - 1)));
        endings_[ContextKind::main].erase(key(record.arguments.back()));
        break;
      case Effect::begin: endings["glEnd"] = {"glEnd", {}}; break;
      case Effect::new_list: endings["glEndList"] = {"glEndList", {}}; break;
      case Effect::end:
      case Effect::end_list: endings.erase(record.name); break;
      case Effect::use_program: endings[record.name] = {record.name, {0}}; break;
      default:
        if (record.name == "glBindBuffer") endings["unbind"] = {record.name, {arguments[0], 0}};
    }
  }

  void clean_up() {
    endings_.try_emplace(ContextKind::main);
    for (const auto& [kind, endings] : endings_ | std::views::reverse) {
      use(kind);
      for (const auto& [key, call] : endings) invoke(call.first, call.second);
      drain();
    }
    for (const ContextKind kind : others_) session_.destroy(kind);
  }

  gl::Session& session_;
  Journal& journal_;
  ContextKind current_ = ContextKind::main;
  std::set<ContextKind> others_;
  std::map<int64_t, int64_t> results_;
  std::map<int64_t, std::array<int64_t, 2>> errors_;
  std::map<int64_t, GuardedBuffer> buffers_;
  std::map<std::string, void*> addresses_;
  using Call = std::pair<std::string, std::vector<int64_t>>;
  /// The calls that clean up, in the order of their keys: glEnd comes before any deletion.
  std::map<ContextKind, std::map<std::string, Call>> endings_;
  std::mutex session_mutex_;
  bool is_racing_ = false;
  std::atomic<bool> ran_out_of_memory_ = false;
  std::atomic<bool> was_lost_ = false;
  std::atomic<const Record*> broken_ = nullptr;
  Finding finding_;
  std::string log_;
};

}  // namespace

Result replay(Script script, gl::Session& session, Journal& journal) {
  // Or a shader cache would remember what the replay before this one compiled.
  static uint64_t uniques = 1;
  rename_uniques(script,
                 [](const std::string& old) { return next_unique(old.substr(0, 2), uniques); });
  Interpreter interpreter(session, journal);
  Result result = interpreter.run(script);
  if (const Record* broken = interpreter.broken()) {
    const int thread = broken->laps > 0 ? broken->thread : -1;
    script[broken - script.data()].broken = true;
    std::ranges::stable_partition(script, [&](const Record& it) { return it.thread != thread; });
    result.script = std::move(script);
  }
  return result;
}

}  // namespace infolog
