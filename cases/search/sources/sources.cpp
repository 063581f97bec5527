// Sources put together from constructs. The generator knows whether one is valid, and where each
// of its lines is. Every trial is compiled twice: as it is, and with a mistake.
#include <climits>

#include "cases/checks/locating.hpp"
#include "cases/search/sources/near_twins.hpp"
#include "cases/search/sources/sources.hpp"
#include "cases/search/special_contexts.hpp"
#include "harness/base/text.hpp"

namespace infolog::search {
namespace {

using Sort = Construct::Sort;

constexpr const Rule& kValid = "glsl.source.valid-compiles"_rule;
constexpr const Rule& kLineMacros = "glsl.macro.line-and-file"_rule;

constexpr unsigned kOptionTrials = 8;

constexpr StepKind kOptionKinds[kOptions] = {
    {"new_string", Role::command, "source strings that start between lines"},
    {"oldest", Role::setting, "the oldest language version"},
    {"newest", Role::setting, "the newest language version"},
    {"before_version", Role::setting, "comments and white space before #version"},
    {"spaced_version", Role::setting, "white space, comments or a profile in #version"},
    {"crlf", Role::setting, "lines that end in CR+LF"},
    {"cr", Role::setting, "lines that end in CR"},
    {"mixed_line_ends", Role::setting, "lines that end in LF or in CR+LF"},
    {"no_last_line_end", Role::setting, "a last line that has no end"},
    {"other_spaces", Role::setting, "tabs or comments in place of spaces"},
    {"continued_anywhere", Role::setting, "lines that are continued anywhere", "continued_code"},
    {"in_branch", Role::setting, "its lines inside a condition that holds"},
    {"left_out_copies", Role::setting, "copies of its lines inside #if 0"},
    {"cut_anywhere", Role::setting, "source strings that start anywhere"},
    {"exact_lengths", Role::setting, "strings with lengths in place of terminators"},
    {"negative_lengths", Role::setting, "negative lengths"},
    {"zero_lengths", Role::setting, "strings of length 0"},
    {"fragment", Role::setting, "a fragment shader"},
    {"arb", Role::setting, "the entry points of ARB_shader_objects"},
    {"second_compile", Role::setting, "a shader that was compiled before"},
    {"similar_before", Role::setting, "a similar source that a cache has seen"},
    {"special_context", Role::setting, "a debug, no-error, robust or forward-compatible context"},
    {"other_stage", Role::setting, "a shader of a later stage"},
    {"create_program", Role::setting, "glCreateShaderProgramv in place of a compile"},
};

class SourceTrial {
 public:
  SourceTrial(Probe& probe, const Steps& steps)
      : probe_(probe),
        steps_(steps),
        getter_(getter_with(
            has(kArbHandles) && !has(kOtherStage) && !has(kCreateProgram) ? kArbShader : kShader)),
        glsl_(choose_language()) {}

  void check_valid() {
    const bool asks_place = knows_places();
    if (compile(write(asks_place ? Extra::place_test : Extra::none), asks_place)) return;
    if (asks_place && compile(write(Extra::none), true)) {
      compile(write(Extra::place_test), false, kLineMacros);
    } else if (asks_place) {
      compile(write(Extra::none), false);
    }
    inconclusive("the source does not compile even without a mistake");
  }

  void check_mistakes() {
    const WrittenSource source = write(Extra::mistakes);
    const Compiled compiled = build_from(source);
    const bool es = glsl_.es();
    const size_t findings = probe_.finding_count();
    const Rule& rule =
        es ? "glsl.invalid.rejected-by-link"_rule : "glsl.invalid.compile-fails"_rule;
    if (has(kCreateProgram)) {
      probe_.expect(rule, "LINK_STATUS", is(compiled.status, GL_FALSE));
    } else {
      expect_rejected(probe_, rule, compiled);
    }
    // Of several mistakes, a compiler may report any.
    if (probe_.finding_count() != findings || source.mistakes.size() > 1) return;
    const Mistake& only = source.mistakes.front();
    const Text log = messages_of(probe_, compiled);
    const bool is_directive = only.construct->name == "error_directive";
    if (!(is_directive
              ? probe_.expect("glsl.error-directive.text-in-log"_rule, "the log",
                              mentions(log, only.word))
              : probe_.expect("glsl.invalid.message-expected"_rule,
                              "bytes in the log, after any white space",
                              at_least(visible_size(log + link_log_if_silent(compiled, log)), 1))))
      return;
    if (!only.place || !knows_places()) return;
    const Placement like{glsl_,
                         is_directive                             ? mistake::directive
                         : only.construct->name == "unknown_name" ? mistake::unknown_name
                                                                  : mistake::grammar,
                         {}};
    const auto expect = [&](const Rule& about, Field field, int expected) {
      return expect_located_in(probe_, getter_, about, like, field, expected, log, only.word);
    };
    if (expect("glsl.diagnostic.line-number"_rule, Field::line, only.place->line) &&
        only.place->string != 0)
      expect("glsl.diagnostic.string-number"_rule, Field::string, only.place->string);
  }

 private:
  [[nodiscard]] const Step* find(Option option) const { return find_option(steps_, option); }
  [[nodiscard]] bool has(Option option) const { return find(option) != nullptr; }

  /// Line numbers are ambiguous if strings start inside lines, and in ESSL 3 with several strings.
  [[nodiscard]] bool knows_places() const {
    const bool is_disputed = has(kNewString) && glsl_.es() && glsl_.version() >= 300;
    return !has(kCutAnywhere) && !has(kZeroLengths) && !is_disputed;
  }

  Glsl choose_language() {
    probe_.require(getter_.need);
    const Step* later = find(kOtherStage);
    const Stage& stage = later != nullptr      ? later_stage(probe_, later->second)
                         : has(kFragmentStage) ? kFragment
                                               : kVertex;
    const Glsl usual(probe_.context(), stage);
    bool needs_newest = has(kNewest);
    for (const Step& step : steps_) {
      if (version_for(step, usual) > usual.newest()) skip("needs another version of the language");
      needs_newest |= version_for(step, usual) > usual.version();
    }
    return language(probe_, getter_,
                    has(kOldest) && later == nullptr ? Language::oldest
                    : needs_newest                   ? Language::newest
                                                     : Language::usual,
                    stage);
  }

  WrittenSource write(Extra extra) {
    return write_source(steps_, glsl_, extra, [&] { return probe_.unique_word(); });
  }

  void give_source(const Object& shader, const SourceText& text) {
    std::vector<Text> strings;
    std::vector<Int> lengths;
    const Step* negative = find(kNegativeLengths);
    for (const std::string& string : text.strings()) {
      const bool is_exact = has(kExactLengths) && (negative == nullptr || strings.size() % 2 == 0);
      strings.emplace_back(is_exact ? string + "\n#error past the length\n" : string);
      const int any_negative =
          negative == nullptr ? -1 : std::array{-1, -2, INT_MIN}[negative->first % 3];
      lengths.emplace_back(is_exact ? static_cast<int>(string.size()) : any_negative);
    }
    if (const Step* step = find(kSecondCompile); step != nullptr && step->first % 2 == 1) {
      strings.emplace_back("");
      lengths.emplace_back(-1);
    }
    if (const Step* step = find(kZeroLengths)) {
      const auto at = static_cast<ptrdiff_t>(step->first % (strings.size() + 1));
      strings.emplace(strings.begin() + at,
                      step->second % 2 == 0 ? "\n#error past the length\n" : "");
      lengths.emplace(lengths.begin() + at, 0);
    }
    if (!has(kExactLengths) && negative == nullptr && !has(kZeroLengths))
      return set_source(probe_, shader, strings);
    const Strings array(strings);
    probe_.call(getter_.commands.source, shader.name, array.count(), array.pointer(),
                Integers(lengths, "GLint").pointer());
  }

  Compiled create_program_from(const SourceText& text) {
    probe_.require(need::pipelines);
    const Object program = create_separable(probe_, getter_, glsl_.stage(),
                                            {text.strings().begin(), text.strings().end()});
    const Int linked = status(probe_, program);
    return {glsl_, program, checked_log(probe_, program), linked};
  }

  Compiled build_from(const WrittenSource& source) {
    if (has(kCreateProgram)) return create_program_from(source.text);
    const Object shader = create(probe_, getter_, glsl_.stage());
    if (const Step* step = find(kSecondCompile)) {
      // It is the same source and more, and leaves macros and a condition behind.
      std::vector<Text> strings(source.text.strings().begin(), source.text.strings().end());
      const std::string word = probe_.unique_word();
      const std::string more = format("\n#define true {0}\n#error {0}\n#if 0\n", word);
      step->first % 4 == 2 ? void(strings.back().bytes += more) : strings.push_back(more);
      set_source(probe_, shader, strings);
      build(probe_, shader);
    }
    if (const Step* step = find(kSimilarBefore)) {
      const Object earlier =
          step->first / 8 % 2 == 0 ? shader : create(probe_, getter_, glsl_.stage());
      const std::vector<std::string> twin = near_twin_of(source, step->first);
      set_source(probe_, earlier, {twin.begin(), twin.end()});
      build(probe_, earlier);
      status(probe_, earlier);
    }
    give_source(shader, source.text);
    build(probe_, shader);
    const Int compiled = status(probe_, shader);
    return {glsl_, shader, checked_log(probe_, shader), compiled};
  }

  /// With `may_fail`, a source that does not compile breaks no rule yet.
  bool compile(const WrittenSource& source, bool may_fail, const Rule& rule = kValid) {
    const Int compiled = build_from(source).status;
    if (may_fail && compiled.value != GL_TRUE) return false;
    return probe_.expect(
        rule,
        has(kCreateProgram) ? "LINK_STATUS of a valid source" : "COMPILE_STATUS of a valid source",
        is(compiled, GL_TRUE));
  }

  Text link_log_if_silent(const Compiled& compiled, const Text& log) {
    return says_anything(log) || has(kCreateProgram) ? "" : link_and_read(probe_, compiled).log;
  }

  Probe& probe_;
  const Steps& steps_;
  const Getter& getter_;
  Glsl glsl_;
};

std::string_view form_of(const Construct& construct) {
  if (construct.renumbers()) return "line";
  if (construct.name.starts_with("continued_")) return "continued_code";
  return construct.name == "bad_grammar" ? "unknown_name" : "";
}

void play(Probe& probe, const Steps& steps) {
  if (const Step* step = find_option(steps, kSpecialContext)) {
    std::vector<ContextKind> kinds;
    for (const auto& [kind, need] : kSpecialContexts) {
      if (probe.has(need)) kinds.push_back(kind);
    }
    if (kinds.empty()) skip("needs a special kind of context");
    probe.switch_context(kinds[step->first / 2 % kinds.size()]);
    probe.clear_errors();
  }
  SourceTrial trial(probe, steps);
  trial.check_valid();
  trial.check_mistakes();
}

}  // namespace

unsigned trials_for(size_t kind) {
  const Construct* construct = construct_of({kind});
  if (construct == nullptr) return kOptionTrials;
  return construct->spellings.size() + (construct->sort < Sort::mistake ? 1 : 0);
}

Steps source_trial(size_t kind, unsigned trial) {
  Steps steps = {{kind, trial, trial}};
  if (const Construct* construct = construct_of({kind})) {
    // The compiler proper counts lines apart from the preprocessor, which #error asks.
    if (trial == construct->spellings.size())
      steps.push_back({sources().kind_named("unknown_name")});
    return steps;
  }
  // An option's trials share out the valid constructs, and each ends in a mistake.
  for (size_t other = kOptions + trial; other < sources().kinds.size(); other += kOptionTrials) {
    if (construct_of({other})->sort < Sort::mistake)
      steps.push_back({other, static_cast<unsigned>(kind + trial), trial});
  }
  steps.push_back(
      {sources().kind_named(trial % 2 == 0 ? "error_directive" : "unknown_name"), trial / 2});
  return steps;
}

const Generator& sources() {
  static const Generator generator = [] {
    Generator made{
        .name = "source",
        .kinds = {std::begin(kOptionKinds), std::end(kOptionKinds)},
        .most_kinds = 8,
        .most_steps = 12,
        .names_last_command = false,
        .rules = {kValid, kLineMacros, "glsl.diagnostic.line-number"_rule,
                  "glsl.invalid.compile-fails"_rule, "glsl.invalid.rejected-by-link"_rule},
        .play = play};
    for (const Construct& construct : all_constructs())
      made.kinds.push_back({construct.name,
                            construct.sort >= Sort::mistake ? Role::setting : Role::command,
                            construct.about, form_of(construct)});
    made.substitutes = {{made.kind_named("blank_lines"), 2}, {kNewest}};
    return made;
  }();
  return generator;
}

}  // namespace infolog::search
