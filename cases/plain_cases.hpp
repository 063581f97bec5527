// For each rule that many cases check in passing, this lists the rows that check it in the simplest
// setting. attribution.hpp says how they are used.
#pragma once

#include "cases/rules.hpp"

namespace infolog {

/// Which cases fail when the fault is general.
enum class Reach {
  family,  ///< The plain rows, and any row that cites the rule in the first plain row's family.
  rows,    ///< Only the plain rows. This is for large families.
};

struct PlainCases {
  const Rule& rule;
  std::string_view rows;  ///< Case ids without their subject, with spaces between.
  Reach reach = Reach::family;
  /// Globs of other rules that cannot be judged while the plain rows break this one.
  std::string_view explains{};
};

inline constexpr PlainCases kPlainCases[] = {
    // Reading
    {"any-log.read.complete"_rule, "size.exact length.agrees state.many_lines"},
    {"any-log.read.nul-terminated"_rule, "size.exact length.agrees repeat.after_length"},
    {"any-log.read.length-excludes-nul"_rule, "size.exact length.agrees long.near_256"},
    {"any-log.read.no-embedded-nul"_rule, "size.exact empty.two"},
    {"any-log.read.no-error"_rule, "size.exact length.new"},
    {"any-log.read.null-length"_rule,
     "null_length.zero null_length.one_short null_length.exact null_length.empty "
     "null_length.empty_zero null_length.one"},
    {"any-log.read.repeatable"_rule,
     "repeat.after_whole repeat.after_cut repeat.after_one repeat.after_zero"},
    {"any-log.truncation.no-overrun"_rule, "size.one size.two size.one_short size.exact"},
    {"any-log.truncation.nul-terminated"_rule, "size.two size.one_short"},
    {"any-log.truncation.length-is-written"_rule, "size.two size.one_short"},
    {"any-log.truncation.no-error"_rule, "size.two size.one_short"},
    {"any-log.truncation.fills-buffer"_rule, "size.two size.one_short"},
    {"any-log.bufsize-one.only-nul"_rule, "size.one"},
    {"any-log.bufsize-zero.no-write"_rule, "size.zero empty.zero"},
    {"any-log.bufsize-zero.length-zero"_rule, "size.zero empty.zero length.emptied"},
    {"any-log.empty.nul-written"_rule, "empty.two length.emptied"},
    {"any-log.initial.empty"_rule, "length.new length.new_beside_failed"},
    {"any-log.length.includes-nul"_rule,
     "length.agrees length.new length.emptied state.warned state.many_lines state.invalid"},
    {"any-log.length.empty-zero"_rule, "length.emptied length.new"},
    {"any-log.length.empty-zero-legacy"_rule, "length.emptied length.new"},
    // Names and errors
    {"entry-point.exists"_rule, "length.entry_points", Reach::family, "*"},
    {"any-log.bufsize-negative.invalid-value"_rule,
     "errors.negative_size errors.negative_size_empty_log"},
    {"error.outputs-untouched"_rule, "errors.negative_size name.never_generated", Reach::rows},
    {"error.state-untouched"_rule, "errors.negative_size"},
    {"error.failure-is-not-gl-error"_rule, "state.succeeded state.failed"},
    {"object.name.unknown"_rule, "name.never_generated"},
    {"arb-log.handle.rejected"_rule, "name.never_generated"},
    {"pipeline-log.name.invalid-value"_rule, "name.never_generated"},
    {"pipeline-iv.name.invalid-operation"_rule, "name.never_generated"},
    {"is-shader.live"_rule, "is_shader.live"},
    // Builds
    {"shader-log.compile.status"_rule, "status.new status.failure_then_success"},
    {"shader-log.compile.overwrites"_rule, "overwrite.failure_then_success"},
    {"program-log.link.status"_rule, "status.new status.failure_then_success"},
    {"program-log.link.overwrites"_rule, "overwrite.failure_then_success"},
    {"program-log.link.uncompiled-shader"_rule, "status.failed_shader"},
    {"program-log.validate.sampler-conflict"_rule, "validate.sampler_conflict"},
    {"shader-log.compile.per-object"_rule, "objects.another_fails", Reach::family,
     "*.overwrites *.log-kept *-log-copied *.updates-log glsl.* include.* threads.*"},
    {"order.query-waits"_rule, "order.log_first", Reach::family, "*.overwrites *.not-stale"},
    // The compiler
    {"glsl.version.supported"_rule,
     "version.es_100 version.es_300 version.es_310 version.es_320 version.before_140 "
     "version.from_140 version.from_400"},
    {"glsl.error-directive.text-in-log"_rule, "directive.vertex", Reach::rows},
    {"glsl.error-directive.compile-fails"_rule, "directive.vertex", Reach::rows},
    {"glsl.invalid.compile-fails"_rule, "invalid.grammar_vertex", Reach::rows},
    {"glsl.invalid.message-required"_rule, "invalid.grammar_vertex", Reach::rows},
    {"glsl.diagnostic.line-number"_rule, "line.vertex line.directive", Reach::rows},
    {"glsl.diagnostic.string-number"_rule, "strings.third"},
    {"glsl.extension.unsupported-warns"_rule, "extension.enable"},
    {"glsl.extension.unsupported-warns-es"_rule, "extension.enable"},
};

}  // namespace infolog
