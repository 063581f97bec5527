// What a case did, as data. The probe writes it, the interpreter replays it, the shrinker cuts it
// down, and the C printer makes a reproducer or a report's evidence of it.
#pragma once

#include <array>
#include <set>

#include "harness/script/expression.hpp"

namespace infolog {

/// Only `sharing` shares objects with `main`. `unshared` and `twin` are ordinary contexts that can
/// exist at the same time.
enum class ContextKind {
  main,
  sharing,
  debug,
  no_error,
  robust,
  forward_compatible,
  unshared,
  twin,
  other_api,  ///< OpenGL ES beside desktop OpenGL, or the other way round.
  none
};
inline constexpr auto kContextNames = std::to_array<std::string_view>(
    {"main", "sharing", "debug", "no_error", "robust", "forward_compatible", "unshared", "twin",
     "other_api", "none"});

constexpr std::string_view name_of(ContextKind kind) {
  return kContextNames[static_cast<size_t>(kind)];
}

/// How a check's observed value has to stand to its expected one.
enum class Relation {
  equal,
  not_equal,
  at_most,
  at_least,
  one_of,
  same_text,
  other_text,
  contains,
  omits
};

/// Each record says where it runs, so dropping any of them leaves the others where they were.
struct Record {
  enum class Kind {
    call,             ///< `name` is the function, and `id` that of its result.
    drain,            ///< glGetError, until there is none; `id` is that of the codes.
    check,            ///< `name` is the rule; the arguments are observed and expected.
    refill,           ///< The buffers in the arguments hold their fill again.
    pause,            ///< 10 ms, for work in the background.
    destroy_context,  ///< `id` is its kind.
    reuse,  ///< `id` is an object of an earlier case, described by `name`. Cannot be replayed.
  };

  Kind kind = Kind::call;
  std::string name;
  int64_t id = 0;
  std::vector<Expr> arguments;
  ContextKind context = ContextKind::main;
  /// Consecutive records with the same nonzero number run on one new thread, which is then joined.
  int thread = 0;
  /// Above 0, the thread is in a race. Such threads end a script. They run at once, over and over,
  /// until each has done so many laps while another was running.
  int laps = 0;

  // Only a check has these.
  std::string what;
  Relation relation = Relation::equal;
  bool broken = false;  ///< When it was recorded.

  bool operator==(const Record&) const = default;
};

using Script = std::vector<Record>;

/// How much of what a case does is written down.
enum class Recording {
  none,   ///< For a trial that is played again if it finds anything.
  calls,  ///< Enough for a report's evidence.
  /// The result has a script. It uses no stock objects, and the journal has it too, in case of a
  /// crash.
  replayable,
};

/// Calls `visit` for every expression in the record.
template <class AnyRecord>
void for_each_expr(AnyRecord& record, const auto& visit) {
  for (auto& argument : record.arguments) for_each_part(argument, visit);
}

bool holds(Relation relation, int64_t observed, int64_t expected);
bool holds(Relation relation, std::string_view observed, std::string_view expected);
constexpr bool is_about_text(Relation relation) { return relation >= Relation::same_text; }

/// What goes before the expected value in words: "at most ", "text without ".
std::string_view words_for(Relation relation);

struct Wording {
  std::string expected;
  std::string observed;
};
Wording put_into_words(Relation relation, const Value& observed, const Value& expected);

/// A text as a finding shows it: in quotes, on one line, and cut if it is long.
std::string quote(std::string_view bytes);

/// What an integer buffer holds if the driver left it alone.
inline constexpr int32_t kUnwrittenInteger = static_cast<int32_t>(0xA5A5A5A5);

/// A unique identifier is one of these prefixes, and letters up to kUniqueSize. A word in a log
/// identifies one source; a name may appear in any log.
inline constexpr std::string_view kUniqueWordPrefix = "zq";
inline constexpr std::string_view kUniqueNamePrefix = "zy";
inline constexpr size_t kUniqueSize = 12;
bool is_unique(std::string_view word);
/// The next in a series that `state` stands for.
std::string next_unique(std::string_view prefix, uint64_t& state);
/// Replaces each such identifier in the script by `rename` of it, which is asked once for each.
void rename_uniques(Script& script, const std::function<std::string(const std::string&)>& rename);

/// Makes them "unique_wordA" and so on, which a cache may have seen. False if there are none.
bool give_readable_names(Script& script);

/// The contexts that a script needs.
std::set<ContextKind> contexts_in(const Script& script);
/// Whether it does anything but stay in one context, on one thread.
bool switches_context(const Script& script);

/// Numbers the ids from 1, so that equal scripts compare equal.
void renumber(Script& script);

}  // namespace infolog
