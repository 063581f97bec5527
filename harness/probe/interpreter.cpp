#include "harness/probe/interpreter.hpp"

#include <future>
#include <ranges>
#include <thread>

#include "harness/base/race.hpp"
#include "harness/gl/dynamic_call.hpp"
#include "harness/gl/functions.hpp"
#include "harness/probe/leftovers.hpp"
#include "harness/probe/script_values.hpp"

namespace infolog {
namespace {

using Records = std::span<const Record>;

class Interpreter {
 public:
  Interpreter(gl::Session& session, Journal& journal)
      : session_(session), journal_(journal), values_(session) {}

  Result run(Records records) {
    try {
      std::vector<Records> laps;
      while (!records.empty() && broken_ == nullptr) {
        const int thread = records.front().thread;
        const Records part = records.first(
            std::ranges::find_if(records, [&](const Record& it) { return it.thread != thread; }) -
            records.begin());
        // Run one lap alone first, so that racing threads never insert into the maps.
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
        if (argument.is_buffer() && argument.op != Op::memory) values_.reset(argument);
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
      case Record::Kind::drain: values_.errors[record.id] = drain(); return;
      case Record::Kind::check: return check(record);
      case Record::Kind::refill:
        for (const Expr& buffer : record.arguments) values_.buffers.at(buffer.number).refill();
        return;
      case Record::Kind::pause: return std::this_thread::sleep_for(std::chrono::milliseconds(10));
      case Record::Kind::destroy_context:
        leftovers_.forget(static_cast<ContextKind>(record.id));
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
      if (code == GL_CONTEXT_LOST && lost_on_purpose_ != current_) was_lost_ = true;
      if (i < codes.size()) codes[i] = code;
    }
    return codes;
  }

  void call(const Record& record) {
    std::vector<int64_t> arguments;
    arguments.reserve(record.arguments.size());
    ScriptValues::Inputs inputs;
    for (const Expr& expr : record.arguments) arguments.push_back(values_.argument(expr, inputs));
    const int64_t result = values_.results[record.id] = invoke(record.name, arguments);
    if (is_racing_) return;
    for (const Expr& expr : record.arguments) {
      if (expr.op == Op::plain_buffer ||
          (expr.op == Op::text_buffer && record.arguments.at(1).op == Op::room))
        log_ = values_.buffers.at(expr.number).text();
    }
    if (record.name == gl::LoseContextCHROMIUM.name) lost_on_purpose_ = current_;
    leftovers_.note(record, arguments, result);
  }

  void check(const Record& record) {
    const Value observed = values_.value(record.arguments.at(0));
    const Value expected = values_.value(record.arguments.at(1));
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

  void clean_up() {
    for (const auto& [kind, calls] : leftovers_.calls() | std::views::reverse) {
      use(kind);
      for (const auto& [key, call] : calls) invoke(call.name, call.arguments);
      drain();
    }
    for (const ContextKind kind : others_) session_.destroy(kind);
  }

  gl::Session& session_;
  Journal& journal_;
  ContextKind current_ = ContextKind::main;
  std::set<ContextKind> others_;
  std::optional<ContextKind> lost_on_purpose_;
  ScriptValues values_;
  Leftovers leftovers_;
  std::map<std::string, void*> addresses_;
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
  // Use new identifiers, so that no shader cache can answer from an earlier replay.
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
