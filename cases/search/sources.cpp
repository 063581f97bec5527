// Sources put together from constructs. The generator knows whether one is valid, and where each
// of its lines is. Every trial is compiled twice: as it is, and with a mistake.
#include <climits>

#include "cases/checks/locating.hpp"
#include "cases/search/constructs.hpp"
#include "cases/search/source_text.hpp"
#include "cases/search/sources.hpp"
#include "harness/base/text.hpp"

namespace infolog::search {
namespace {

using Sort = Construct::Sort;

constexpr const Rule& kValid = "glsl.source.valid-compiles"_rule;
constexpr const Rule& kLineMacros = "glsl.macro.line-and-file"_rule;

// clang-format off
enum Option {
  kNewString, kOldest, kNewest, kBeforeVersion, kCrlf, kCr, kMixedEnds, kNoLastEnd, kCutAnywhere,
  kExactLengths, kNegativeLengths, kZeroLengths, kFragmentStage, kArbHandles, kSecondCompile, kOptions
};
constexpr StepKind kOptionKinds[kOptions] = {
    {"new_string", Role::command, "source strings that start between lines"},
    {"oldest", Role::setting, "the oldest language version"},
    {"newest", Role::setting, "the newest language version"},
    {"before_version", Role::setting, "comments and white space before #version"},
    {"crlf", Role::setting, "lines that end in CR+LF"},
    {"cr", Role::setting, "lines that end in CR"},
    {"mixed_line_ends", Role::setting, "lines that end in LF or in CR+LF"},
    {"no_last_line_end", Role::setting, "a last line that has no end"},
    {"cut_anywhere", Role::setting, "source strings that start anywhere"},
    {"exact_lengths", Role::setting, "strings with lengths in place of terminators"},
    {"negative_lengths", Role::setting, "negative lengths"},
    {"zero_lengths", Role::setting, "strings of length 0"},
    {"fragment", Role::setting, "a fragment shader"},
    {"arb", Role::setting, "the entry points of ARB_shader_objects"},
    {"second_compile", Role::setting, "a shader that was compiled before"},
};
// clang-format on

const Construct* construct_of(const Step& step) {
  return step.kind < kOptions ? nullptr : &all_constructs()[step.kind - kOptions];
}

struct Mistake {
  const Construct* construct;
  std::string_view spelling;
  std::string word;
  Place place;
};

class SourceTrial {
 public:
  SourceTrial(Probe& probe, const Steps& steps)
      : probe_(probe),
        steps_(steps),
        getter_(getter_with(has(kArbHandles) ? kArbShader : kShader)),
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
    const Compiled compiled = build_from(write(Extra::mistakes));
    const bool es = glsl_.es();
    const size_t findings = probe_.finding_count();
    expect_rejected(probe_,
                    es ? "glsl.invalid.rejected-by-link"_rule : "glsl.invalid.compile-fails"_rule,
                    compiled);
    // Of several mistakes, a compiler may report any.
    if (probe_.finding_count() != findings || mistakes_.size() > 1) return;
    const Mistake& only = mistakes_.front();
    const Text log = messages_of(probe_, compiled);
    const bool is_directive = only.construct->name == "error_directive";
    if (!(is_directive
              ? probe_.expect("glsl.error-directive.text-in-log"_rule, "the log",
                              mentions(log, only.word))
              : probe_.expect("glsl.invalid.message-expected"_rule,
                              "bytes in the log, after any white space",
                              at_least(visible_size(log + link_log_if_silent(compiled, log)), 1))))
      return;
    if (only.construct->sort != Sort::located_mistake || !knows_places()) return;
    const Placement like{glsl_,
                         is_directive                             ? mistake::directive
                         : only.construct->name == "unknown_name" ? mistake::unknown_name
                                                                  : mistake::grammar,
                         {}};
    const auto expect = [&](const Rule& rule, Field field, int expected) {
      return expect_located_in(probe_, getter_, rule, like, field, expected, log, only.word);
    };
    if (expect("glsl.diagnostic.line-number"_rule, Field::line, only.place.line) &&
        only.place.string != 0)
      expect("glsl.diagnostic.string-number"_rule, Field::string, only.place.string);
  }

 private:
  enum class Extra { none, place_test, mistakes };

  [[nodiscard]] const Step* find(Option option) const {
    const auto found = std::ranges::find(steps_, static_cast<size_t>(option), &Step::kind);
    return found == steps_.end() ? nullptr : &*found;
  }
  [[nodiscard]] bool has(Option option) const { return find(option) != nullptr; }

  /// Line numbers are ambiguous if strings start inside lines, and in ESSL 3 with several strings.
  [[nodiscard]] bool knows_places() const {
    const bool is_disputed = has(kNewString) && glsl_.es() && glsl_.version() >= 300;
    return !has(kCutAnywhere) && !has(kZeroLengths) && !is_disputed;
  }

  static int version_for(const Construct& construct, const Glsl& glsl) {
    return glsl.es() ? construct.essl : construct.glsl;
  }

  Glsl choose_language() {
    probe_.require(getter_.need);
    const Stage& stage = has(kFragmentStage) ? kFragment : kVertex;
    const Glsl usual(probe_.context(), stage);
    bool needs_newest = has(kNewest);
    for (const Step& step : steps_) {
      const Construct* construct = construct_of(step);
      if (construct == nullptr) continue;
      if (version_for(*construct, usual) > usual.newest())
        skip("needs another version of the language");
      needs_newest |= version_for(*construct, usual) > usual.version();
    }
    return language(probe_, getter_,
                    has(kOldest)   ? Language::oldest
                    : needs_newest ? Language::newest
                                   : Language::usual,
                    stage);
  }

  void add(SourceText& text, const Construct& construct, const Step& step) {
    const std::string_view spelling = construct.spellings[step.first % construct.spellings.size()];
    const std::string word = probe_.unique_word();
    const int number = std::array{700, 3, 32767, 31, 70001}[step.second % 5];
    const int string = std::array{7, 1, 0, 300}[step.second % 4];
    const std::string lines =
        format(fmt::runtime(spelling), fmt::arg("w", word), fmt::arg("n", number),
               fmt::arg("s", string), fmt::arg("v", glsl_.version()));
    text.add(lines);
    if (construct.sort == Sort::line || construct.sort == Sort::line_string) {
      const bool is_old = !glsl_.es() && glsl_.version() < 330;
      text.renumber(number + (is_old ? 1 : 0), construct.sort == Sort::line ? -1 : string);
    }
    if (construct.sort >= Sort::mistake)
      mistakes_.push_back(
          {&construct, spelling, word, {text.place().string, text.place().line - 1}});
  }

  void add_start(SourceText& text) {
    const Step* before = find(kBeforeVersion);
    if (before != nullptr && (!glsl_.es() || glsl_.version() < 300))
      text.add(std::array{"\n", "// one\n", "/* one\n*/\n", " \t"}[before->first % 4]);
    text.add(glsl_.header());
    for (const Step& step : steps_) {
      const Construct* construct = construct_of(step);
      if (construct != nullptr && construct->sort == Sort::early) add(text, *construct, step);
    }
  }

  [[nodiscard]] LineEnds line_ends() const {
    if (has(kCrlf)) return {"\r\n"};
    if (has(kCr)) return {"\r"};
    const Step* mixed = find(kMixedEnds);
    if (mixed == nullptr) return {"\n"};
    const std::array<LineEnds, 3> mixes = {LineEnds{"\n", "\r\n"}, LineEnds{"\r\n", "\n"},
                                           LineEnds{"\n", "\r\n", "\n", "\n", "\r\n"}};
    return mixes[mixed->first % mixes.size()];
  }

  SourceText write(Extra extra) {
    SourceText text(line_ends());
    add_start(text);
    for (const Step& step : steps_) {
      if (step.kind == kNewString) text.cut();
      const Construct* construct = construct_of(step);
      if (construct == nullptr || construct->sort == Sort::early ||
          version_for(*construct, glsl_) > glsl_.version())
        continue;
      // One mistake in the structure of the conditions could mend another.
      const auto is_of_structure = [](const Construct& it) {
        return it.name == "open_if" || it.name == "stray_branch";
      };
      const bool is_wanted =
          construct->sort < Sort::mistake ||
          (extra == Extra::mistakes && (mistakes_.empty() || !is_of_structure(*construct)));
      if (is_wanted) add(text, *construct, step);
    }
    if (extra == Extra::mistakes && mistakes_.empty())
      add(text, *std::ranges::find(all_constructs(), "error_directive", &Construct::name), {});
    if (extra == Extra::place_test) {
      text.add(format("#if __LINE__ != {} || __FILE__ != {}\n#error wrong place\n#endif\n",
                      text.place().line, text.place().string));
    }
    text.add(declaration_of(probe_.unique_name()) + glsl_.main());
    if (const Step* step = find(kNoLastEnd)) {
      if (step->first % 2 == 1) text.add("// the end");
      text.drop_last_line_end();
    }
    if (const Step* step = find(kCutAnywhere))
      text.cut_anywhere(step->first, step->second % 8 == 7   ? 1
                                     : step->second % 2 == 1 ? 1 + step->second % 23
                                                             : SIZE_MAX / 2);
    return text;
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

  Compiled build_from(const SourceText& text) {
    const Object shader = has(kSecondCompile)
                              ? built(probe_, getter_, Outcome::failure, glsl_.stage())
                              : create(probe_, getter_, glsl_.stage());
    give_source(shader, text);
    build(probe_, shader);
    const Int compiled = status(probe_, shader);
    return {glsl_, shader, checked_log(probe_, shader), compiled};
  }

  /// With `may_fail`, a source that does not compile breaks no rule yet.
  bool compile(const SourceText& text, bool may_fail, const Rule& rule = kValid) {
    const Int compiled = build_from(text).status;
    if (may_fail && compiled.value != GL_TRUE) return false;
    return probe_.expect(rule, "COMPILE_STATUS of a valid source", is(compiled, GL_TRUE));
  }

  Text link_log_if_silent(const Compiled& compiled, const Text& log) {
    return says_anything(log) ? "" : link_and_read(probe_, compiled).log;
  }

  Probe& probe_;
  const Steps& steps_;
  const Getter& getter_;
  Glsl glsl_;
  std::vector<Mistake> mistakes_;
};

std::string_view form_of(const Construct& construct) {
  if (construct.sort == Sort::line || construct.sort == Sort::line_string) return "line";
  if (construct.name.starts_with("continued_")) return "continued_code";
  return construct.name == "bad_grammar" ? "unknown_name" : "";
}

void play(Probe& probe, const Steps& steps) {
  SourceTrial trial(probe, steps);
  trial.check_valid();
  trial.check_mistakes();
}

}  // namespace

unsigned spellings_of(size_t kind) {
  const Construct* construct = construct_of({kind});
  return construct != nullptr ? construct->spellings.size() : kind == kCutAnywhere ? 8 : 4;
}

Steps with_sample_lines(const Step& step) {
  if (construct_of(step) != nullptr) return {step};
  const char* company =
      std::array{"long_comment", "line_comment", "if_else", "unknown_name"}[step.first % 4];
  return {step, {sources().kind_named(company), step.first / 4}};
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
    return made;
  }();
  return generator;
}

}  // namespace infolog::search
