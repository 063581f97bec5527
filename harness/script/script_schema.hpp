// The stored names of a script's parts. docs/results.md documents them.
#pragma once

#include "harness/base/json.hpp"
#include "harness/script/script.hpp"

namespace infolog::json {

template <>
struct Schema<Op> {
  static constexpr auto kNames = std::to_array<std::string_view>({"number",
                                                                  "constant",
                                                                  "codes",
                                                                  "text",
                                                                  "null",
                                                                  "debug_callback",
                                                                  "integer_buffer",
                                                                  "text_buffer",
                                                                  "plain_buffer",
                                                                  "memory",
                                                                  "integers",
                                                                  "strings",
                                                                  "result",
                                                                  "error",
                                                                  "next_error",
                                                                  "integer_in",
                                                                  "text_in",
                                                                  "is_terminated",
                                                                  "changed_in",
                                                                  "changed_before",
                                                                  "changed_after",
                                                                  "changed_beside_integer",
                                                                  "has_entry_point",
                                                                  "sum",
                                                                  "difference",
                                                                  "room",
                                                                  "size_of",
                                                                  "length_query_for",
                                                                  "visible_size_of",
                                                                  "occurrences",
                                                                  "nth_number",
                                                                  "as_float",
                                                                  "either",
                                                                  "prefix",
                                                                  "concatenation",
                                                                  "repetition"});
  static_assert(kNames.size() == static_cast<size_t>(Op::repetition) + 1);
};

template <>
struct Schema<ContextKind> {
  static constexpr auto kNames = kContextNames;
};

template <>
struct Schema<Relation> {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"equal", "not_equal", "at_most", "at_least", "one_of",
                                       "same_text", "other_text", "contains", "omits"});
};

template <>
struct Schema<Record::Kind> {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"call", "drain", "check", "refill", "pause", "destroy_context", "reuse"});
};

template <>
struct Schema<Expr> {
  static void visit(auto& expr, auto field) {
    field("op", expr.op);
    field("number", expr.number);
    field("text", expr.text);
    field("arguments", expr.arguments);
  }
};

template <>
struct Schema<Record> {
  static void visit(auto& record, auto field) {
    field("kind", record.kind);
    field("name", record.name);
    field("id", record.id);
    field("context", record.context);
    field("thread", record.thread);
    field("laps", record.laps);
    field("what", record.what);
    field("relation", record.relation);
    field("broken", record.broken);
    field("arguments", record.arguments);
  }
};

}  // namespace infolog::json
