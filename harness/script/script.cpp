#include "harness/script/script.hpp"

#include <algorithm>
#include <map>

#include "harness/base/escape.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

// No vowels, so that no word comes about by chance.
constexpr std::string_view kUniqueLetters = "bcdfghjklmnpqrstvwxz";

std::string in_words(int64_t number) {
  return number == kUnwrittenInteger ? "nothing written" : std::to_string(number);
}

}  // namespace

bool holds(Relation relation, int64_t observed, int64_t expected) {
  switch (relation) {
    case Relation::not_equal: return observed != expected;
    case Relation::at_most: return observed <= expected;
    case Relation::at_least: return observed >= expected;
    case Relation::one_of: return (error_bit(observed) & expected) != 0;
    default: return observed == expected;
  }
}

bool holds(Relation relation, std::string_view observed, std::string_view expected) {
  switch (relation) {
    case Relation::other_text: return observed != expected;
    case Relation::contains: return contains(observed, expected);
    case Relation::omits: return !contains(observed, expected);
    default: return observed == expected;
  }
}

std::string_view words_for(Relation relation) {
  constexpr std::string_view kWords[] = {
      "",           "not ",         "at most ", "at least ", "", "", "something other than ",
      "text with ", "text without "};
  return kWords[static_cast<size_t>(relation)];
}

Wording put_into_words(Relation relation, const Value& observed, const Value& expected) {
  if (relation == Relation::one_of)
    return {error_names(expected.number, " or "), error_names(error_bit(observed.number))};
  const std::string words(words_for(relation));
  if (is_about_text(relation)) return {words + quote(expected.text), quote(observed.text)};
  return {words + in_words(expected.number), in_words(observed.number)};
}

std::string quote(std::string_view bytes) { return c_literal(abridge(bytes, 400)); }

bool is_unique(std::string_view text) {
  return text.size() == kUniqueSize &&
         (text.starts_with(kUniqueWordPrefix) || text.starts_with(kUniqueNamePrefix)) &&
         text.find_first_not_of(kUniqueLetters, 2) == std::string_view::npos;
}

std::string next_unique(std::string_view prefix, uint64_t& state) {
  state = state * 6364136223846793005U + 1442695040888963407U;  // One step of Knuth's generator.
  std::string word(prefix);
  for (uint64_t bits = state >> 16; word.size() < kUniqueSize; bits /= kUniqueLetters.size()) {
    word += kUniqueLetters[bits % kUniqueLetters.size()];
  }
  return word;
}

void rename_uniques(Script& script, const std::function<std::string(const std::string&)>& rename) {
  std::map<std::string, std::string> names;
  for (Record& record : script) {
    for_each_expr(record, [&](Expr& expr) {
      for (size_t at = 0; (at = expr.text.find('z', at)) != std::string::npos; ++at) {
        if (!is_unique(std::string_view(expr.text).substr(at, kUniqueSize))) continue;
        const auto [name, is_new] = names.try_emplace(expr.text.substr(at, kUniqueSize));
        if (is_new) name->second = rename(name->first);
        expr.text.replace(at, kUniqueSize, name->second);
        at += name->second.size() - 1;
      }
    });
  }
}

bool give_readable_names(Script& script) {
  size_t count = 0;
  rename_uniques(script, [&](const std::string& unique) {
    std::string name = unique.starts_with(kUniqueWordPrefix) ? "unique_wordA" : "unique_nameA";
    for (size_t rest = count++, at = name.size(); rest > 0; rest /= 26)
      name[--at] = static_cast<char>('A' + rest % 26);
    return name;
  });
  return count > 0;
}

void renumber(Script& script) {
  std::map<int64_t, int64_t> ids;
  const auto replace = [&](int64_t& id) { id = ids.try_emplace(id, ids.size() + 1).first->second; };
  for (Record& record : script) {
    for_each_expr(record, [&](Expr& expr) {
      if (expr.is_buffer() || expr.is_reference()) replace(expr.number);
    });
    if (record.id != 0 && record.kind != Record::Kind::destroy_context) replace(record.id);
  }
}

std::set<ContextKind> contexts_in(const Script& script) {
  std::set<ContextKind> kinds;
  for (const Record& record : script) {
    if (record.context != ContextKind::none) kinds.insert(record.context);
  }
  if (kinds.contains(ContextKind::sharing) || kinds.contains(ContextKind::other_api))
    kinds.insert(ContextKind::main);
  return kinds;
}

bool switches_context(const Script& script) {
  return contexts_in(script).size() > 1 || std::ranges::any_of(script, [](const Record& it) {
           return it.thread != 0 || it.context == ContextKind::none;
         });
}

}  // namespace infolog
