// The shrinker makes candidates, and keeps one if its last record has the same premises and the
// driver still fails it.
//  1. Drop all but the premises. Most faults need nothing else, and are done in one replay.
//  2. Otherwise drop blocks of records, halving their size, and with each record all that use it.
//  3. Make the arguments plainer, and drop what that has set free.
//  4. Add a read of the log, if there is none left to show.
//  5. Give the unique identifiers constant names, if the fault shows even with a warm shader cache.
#include "harness/script/shrink.hpp"

#include <map>
#include <set>
#include <utility>

#include "harness/base/minimise.hpp"
#include "harness/script/effects.hpp"
#include "harness/script/premises.hpp"

namespace infolog {
namespace {

using Kind = Record::Kind;

/// Drops each record that refers to something which no earlier one left.
void drop_dependents(Script& script) {
  std::set<int64_t> defined;
  Script kept;
  for (Record& record : script) {
    bool is_whole = true;
    for_each_expr(record, [&](const Expr& expr) {
      const bool must_exist =
          expr.is_reference() || (expr.is_buffer() && record.kind == Kind::refill);
      if (must_exist && !defined.contains(expr.number)) is_whole = false;
    });
    if (!is_whole) continue;
    if (record.kind != Kind::destroy_context) defined.insert(record.id);
    for (const Expr& argument : record.arguments) {
      if (argument.is_buffer()) defined.insert(argument.number);
    }
    kept.push_back(std::move(record));
  }
  script = std::move(kept);
}

/// The ways in which each id is looked at.
std::map<int64_t, std::set<Op>> uses_in(const Script& script) {
  std::map<int64_t, std::set<Op>> uses;
  for (const Record& record : script) {
    for_each_expr(record, [&](const Expr& expr) {
      if (expr.is_reference() || record.kind == Kind::refill) uses[expr.number].insert(expr.op);
    });
  }
  return uses;
}

bool reads_log(const Record& record) {
  return record.kind == Kind::call && record.name.find("InfoLog") != std::string::npos;
}

void use_one_thread(Script& script) {
  for (Record& record : script) record.thread = record.laps = 0;
}

void drop_unused_lengths(Script& script) {
  const auto uses = uses_in(script);
  for (Record& record : script) {
    if (reads_log(record) && !uses.contains(record.arguments.at(2).number))
      record.arguments[2] = {Op::null};
  }
}

/// A fixed driver may write a longer log, so only short sources get a fixed-size buffer.
bool has_short_logs(const Script& script) {
  bool is_short = true;
  for (const Record& record : script) {
    for_each_expr(record, [&](const Expr& expr) {
      is_short &= expr.op != Op::repetition && expr.text.size() < kPlainBufferSize / 8 &&
                  (expr.op != Op::room || expr.number < kPlainBufferSize / 2);
    });
  }
  return is_short;
}

void use_plain_buffers(Script& script) {
  if (!has_short_logs(script)) return;
  auto uses = uses_in(script);
  for (Record& record : script) {
    if (!reads_log(record) || record.arguments.at(1).op != Op::room) continue;
    Expr& buffer = record.arguments.at(3);
    record.arguments[1] = {Op::room, kPlainBufferSize};
    uses[buffer.number].erase(Op::text_in);
    buffer = uses[buffer.number].empty()
                 ? Expr{Op::plain_buffer, buffer.number}
                 : Expr{Op::text_buffer, buffer.number, "", {record.arguments[1]}};
  }
}

/// Gives filler objects the same source, so that they print as a loop.
void merge_unique_words(Script& script) {
  constexpr size_t kLong = 40;
  if (script.size() < kLong) return;
  const uint64_t premises = premises_of(script);
  std::vector<std::string> words;
  rename_uniques(script, [&](const std::string& word) { return words.emplace_back(word); });
  std::erase_if(words, [&](const std::string& word) {
    Script changed = script;
    rename_uniques(changed,
                   [&](const std::string& other) { return other == word ? "changed" : other; });
    return premises_of(changed) != premises;
  });
  rename_uniques(script, [&](const std::string& word) {
    return std::ranges::count(words, word) > 0 ? words.back() : word;
  });
}

void show_log(Script& script) {
  const std::optional<size_t> made_by = last_built_object(script);
  const auto reads_whole_log = [](const Record& it) {
    return reads_log(it) && it.arguments.at(1).op == Op::room;
  };
  if (!made_by || script.back().kind != Kind::check || std::ranges::any_of(script, reads_whole_log))
    return;
  const Record& maker = script[*made_by];
  const Effect effect = effect_of(maker.name);
  const bool is_pipeline = effect == Effect::create_pipeline;
  std::string getter =
      effect == Effect::create_shader ? "glGetShaderInfoLog" : "glGetProgramInfoLog";
  if (is_pipeline) getter = "glGetProgramPipelineInfoLog" + std::string(suffix_of(maker.name));
  if (maker.name.ends_with("ObjectARB")) getter = "glGetInfoLogARB";
  const Expr object =
      is_pipeline ? Expr{Op::integer_in, maker.arguments.at(1).number} : Expr{Op::result, maker.id};
  constexpr int64_t kUnusedId = INT32_MAX;
  script.insert(script.end() - 1, {.name = getter,
                                   .id = kUnusedId,
                                   .arguments = {object,
                                                 {Op::room, kPlainBufferSize},
                                                 {Op::null},
                                                 {Op::plain_buffer, kUnusedId - 1}},
                                   .context = script.back().context,
                                   .thread = script.back().thread,
                                   .laps = script.back().laps});
}

class Shrinker {
 public:
  Shrinker(Script script, const std::function<bool(const Script&)>& still_fails)
      : script_(std::move(script)), premises_(premises_of(script_)), still_fails_(still_fails) {}

  void drop_records() {
    const Script least = dropping([](const Script&) { return true; });
    if (least.size() == script_.size()) return;
    script_ = still_fails_(least) ? least : dropping(still_fails_);
  }

  bool simplify(void (*change)(Script&)) {
    Script candidate = script_;
    change(candidate);
    if (candidate == script_ || premises_of(candidate) != premises_ || !still_fails_(candidate))
      return false;
    script_ = std::move(candidate);
    return true;
  }

  Script finish() {
    Script fixed = script_;
    // A crash discards the worker's cache, so a second replay cannot test a warm one.
    if (fixed.back().kind == Kind::check && give_readable_names(fixed) && still_fails_(fixed) &&
        still_fails_(fixed))
      script_ = std::move(fixed);
    renumber(script_);
    return std::move(script_);
  }

 private:
  Script dropping(const std::function<bool(const Script&)>& is_good) const {
    const Record& last = script_.back();
    Script before = minimise(Script(script_.begin(), script_.end() - 1),
                             [&](Script candidate) -> std::optional<Script> {
                               candidate.push_back(last);
                               drop_dependents(candidate);
                               if (candidate.empty() || candidate.back() != last ||
                                   premises_of(candidate) != premises_ || !is_good(candidate))
                                 return std::nullopt;
                               candidate.pop_back();
                               return candidate;
                             });
    before.push_back(last);
    return before;
  }

  Script script_;
  uint64_t premises_;
  const std::function<bool(const Script&)>& still_fails_;
};

}  // namespace

Script up_to_breach(Script script, std::string_view rule) {
  const auto breach =
      std::ranges::find_if(script, [&](const Record& it) { return it.broken && it.name == rule; });
  Script kept;
  for (auto record = script.begin(); record != breach; ++record) {
    if (record->kind != Kind::check) kept.push_back(std::move(*record));
  }
  if (breach != script.end()) kept.push_back(std::move(*breach));
  return kept;
}

Script shrink(Script script, const std::function<bool(const Script&)>& still_fails) {
  if (script.empty()) return script;
  Shrinker shrinker(std::move(script), still_fails);
  shrinker.drop_records();
  bool is_plainer = false;
  for (const auto change :
       {use_one_thread, use_plain_buffers, drop_unused_lengths, merge_unique_words}) {
    is_plainer |= shrinker.simplify(change);
  }
  if (is_plainer) shrinker.drop_records();
  shrinker.simplify(show_log);
  return shrinker.finish();
}

Script with_own_checks(Script script, const std::vector<std::string>& rules, size_t count) {
  size_t seen = 0;
  size_t end = script.size();
  for (size_t i = 0; i < script.size(); ++i) {
    if (script[i].kind == Kind::check && std::ranges::count(rules, script[i].name) > 0 &&
        seen++ < count)
      end = i + 1;
  }
  script.resize(end);
  // Of checks that ask the same, the last one stands for the rest.
  std::map<std::pair<std::string, std::string>, size_t> left;
  for (const Record& it : script) ++left[{it.name, it.what}];
  std::erase_if(script, [&](const Record& it) {
    return it.kind == Kind::check &&
           (--left[{it.name, it.what}] > 0 || std::ranges::count(rules, it.name) == 0);
  });
  use_plain_buffers(script);

  // From the end, so that a query whose only user has gone goes too.
  std::set<int64_t> used;
  bool is_drain_needed = false;
  Script kept;
  for (auto record = script.rbegin(); record != script.rend(); ++record) {
    bool is_used = used.contains(record->id);
    for (const Expr& argument : record->arguments)
      is_used |= argument.is_buffer() && used.contains(argument.number);
    if (record->kind == Kind::drain) {
      // The drain before one whose codes are looked at keeps older errors out of them.
      if (!std::exchange(is_drain_needed, is_used) && !is_used) continue;
    } else if (record->kind == Kind::call && effect_of(record->name) == Effect::none && !is_used &&
               !is_drain_needed && seen > 0) {
      continue;
    }
    for_each_expr(*record, [&](const Expr& expr) {
      if (expr.is_reference() || expr.is_buffer()) used.insert(expr.number);
    });
    kept.push_back(std::move(*record));
  }
  std::ranges::reverse(kept);
  renumber(kept);
  return kept;
}

}  // namespace infolog
