#include "cases/search/sources/source_writer.hpp"

#include "harness/base/text.hpp"

namespace infolog::search {
namespace {

using Sort = Construct::Sort;

const Construct& construct_named(std::string_view name) {
  return *std::ranges::find(all_constructs(), name, &Construct::name);
}

/// One such mistake could mend another, or end the group that it is put in.
bool unbalances_conditions(const Construct& construct) {
  return construct.name == "open_if" || construct.name == "stray_branch";
}

/// Puts other white space, or a comment, for each space.
std::string with_other_spaces(std::string lines, const Step& step) {
  if (contains(lines, "/")) return lines;  // It has a comment, or a slash that could start one.
  return join(split(lines, ' '), std::array{"/**/", "\t", " /* one */ ", "/*\n*/"}[step.first % 4]);
}

/// Continues the line at each space, at one place, or at every few bytes.
std::string with_continuations(std::string lines, const Step& step) {
  if (contains(lines, "\\")) return lines;
  if (step.second % 3 == 0) return join(split(lines, ' '), " \\\n");
  const size_t stride = step.second % 3 == 2 ? 1 + step.second / 3 % 7 : lines.size();
  for (size_t at = step.first % stride; at < lines.size(); at += stride + 2)
    lines.insert(at, "\\\n");
  return lines;
}

LineEnds line_ends(const Steps& steps) {
  if (find_option(steps, kCrlf) != nullptr) return {"\r\n"};
  if (find_option(steps, kCr) != nullptr) return {"\r"};
  const Step* mixed = find_option(steps, kMixedEnds);
  if (mixed == nullptr) return {"\n"};
  const std::array<LineEnds, 3> mixes = {LineEnds{"\n", "\r\n"}, LineEnds{"\r\n", "\n"},
                                         LineEnds{"\n", "\r\n", "\n", "\n", "\r\n"}};
  return mixes[mixed->first % mixes.size()];
}

class Writer {
 public:
  Writer(const Steps& steps, const Glsl& glsl, const std::function<std::string()>& new_word)
      : steps_(steps), glsl_(glsl), new_word_(new_word), text_(line_ends(steps)) {}

  WrittenSource write(Extra extra) {
    add_start();
    for (const Step& step : steps_) {
      if (step.kind == kNewString) text_.cut();
      const Construct* construct = construct_of(step);
      if (construct == nullptr || construct->sort == Sort::early || !applies(step)) continue;
      const bool is_wanted =
          construct->sort < Sort::mistake ||
          (extra == Extra::mistakes && (mistakes_.empty() || !unbalances_conditions(*construct)));
      // A #line would hide a wrong count of the lines before it.
      if (extra == Extra::place_test && construct->renumbers()) add_place_test();
      if (is_wanted) add(*construct, step);
    }
    if (extra == Extra::mistakes && mistakes_.empty()) add(construct_named("error_directive"), {});
    if (extra == Extra::place_test) add_place_test();
    add_end();
    return {std::move(text_), std::move(mistakes_)};
  }

 private:
  [[nodiscard]] bool applies(const Step& step) const {
    return version_for(step, glsl_) <= glsl_.version();
  }

  [[nodiscard]] const Step* find(Option option) const {
    const Step* step = find_option(steps_, option);
    return step != nullptr && applies(*step) ? step : nullptr;
  }

  [[nodiscard]] std::string version_line() const {
    const Step* step = find(kSpacedVersion);
    if (step == nullptr) return glsl_.header();
    const bool is_es_3 = glsl_.es() && glsl_.version() >= 300;  // It allows no comment here.
    const char* profile = is_es_3 ? " es" : !glsl_.es() && glsl_.version() >= 150 ? " core" : "";
    const std::array forms = {"# version  {}{} \n", "#\tversion\t{}{}\t\n",
                              "#version {}{} // one\n", "#version /* one */ {}{}\n"};
    return format(fmt::runtime(forms[step->first % (is_es_3 ? 2 : 4)]), glsl_.version(), profile);
  }

  void add_start() {
    const Step* before = find(kBeforeVersion);
    if (before != nullptr && (!glsl_.es() || glsl_.version() < 300))
      text_.add(std::array{"\n", "// #version 120\n", "/*\n#version 120\n*/\n",
                           " \t"}[before->first % 4]);
    text_.add(version_line());
    if (before != nullptr || find(kSpacedVersion) != nullptr)
      text_.add(format("#if __VERSION__ != {}\n#error wrong version\n#endif\n", glsl_.version()));
    for (const Step& step : steps_) {
      const Construct* construct = construct_of(step);
      if (construct != nullptr && construct->sort == Sort::early) add(*construct, step);
    }
  }

  void add_place_test() {
    text_.add(format("#if __LINE__ != {} || __FILE__ != {}\n#error wrong place\n#endif\n",
                     text_.place().line, text_.place().string));
  }

  void add_end() {
    // These reorder the strings, or put another between them.
    if (find(kSimilarBefore) != nullptr || find(kZeroLengths) != nullptr) text_.cut();
    // A layer may put lines of its own ahead of a source that has these.
    const char* built_ins = "if (gl_FrontFacing && gl_FragCoord.y < 0.0) discard; ";
    text_.add(declaration_of(new_word_()) +
              glsl_.main(&glsl_.stage() == &kFragment ? built_ins : ""));
    if (const Step* step = find(kNoLastEnd)) {
      if (step->first % 2 == 1) text_.add("// the end");
      text_.drop_last_line_end();
    }
    if (const Step* step = find(kCutAnywhere)) {
      text_.cut_anywhere(step->first, step->second % 8 >= 6   ? 1
                                      : step->second % 2 == 1 ? 1 + step->second % 23
                                                              : SIZE_MAX / 2);
    }
  }

  void add(const Construct& construct, const Step& step) {
    const std::string word = new_word_();
    const int number = std::array{700, 3, 32767, 31, 70001}[step.second % 5];
    const int string = std::array{7, 1, 0, 300}[step.second % 4];
    std::string lines = format(
        fmt::runtime(construct.spellings[step.first % construct.spellings.size()]),
        fmt::arg("w", word), fmt::arg("n", number), fmt::arg("s", string),
        fmt::arg("v", glsl_.version()), fmt::arg("es", glsl_.es() ? 1 : 0), fmt::arg("pad", ""));
    const auto lines_before = std::ranges::count(lines, '\n');
    if (construct.sort != Sort::mistake) {
      if (const Step* option = find(kOtherSpaces)) lines = with_other_spaces(lines, *option);
      if (const Step* option = find(kContinuedAnywhere)) lines = with_continuations(lines, *option);
    }
    if (construct.sort != Sort::mistake && find(kLeftOutCopies) != nullptr)
      text_.add("#if 0\n" + lines + "#endif\n");

    const Step* branch = unbalances_conditions(construct) ? nullptr : find(kInBranch);
    if (branch != nullptr) {
      text_.add(std::array{"#if 0\n#elif 1\n", "#if 0\n#else\n", "#if 1\n",
                           "#ifndef NOTHING\n"}[branch->first % 4]);
    }
    text_.add(lines);
    if (construct.renumbers()) {
      const bool is_old = !glsl_.es() && glsl_.version() < 330;
      text_.renumber(number + (is_old ? 1 : 0), construct.sort == Sort::line ? -1 : string);
    }
    if (construct.sort >= Sort::mistake) mistakes_.push_back({&construct, word});
    if (construct.sort == Sort::located_mistake && std::ranges::count(lines, '\n') == lines_before)
      mistakes_.back().place = {text_.place().string, text_.place().line - 1};
    if (branch != nullptr) text_.add("#endif\n");
  }

  const Steps& steps_;
  const Glsl& glsl_;
  const std::function<std::string()>& new_word_;
  SourceText text_;
  std::vector<Mistake> mistakes_;
};

}  // namespace

const Step* find_option(const Steps& steps, Option option) {
  const auto found = std::ranges::find(steps, static_cast<size_t>(option), &Step::kind);
  return found == steps.end() ? nullptr : &*found;
}

const Construct* construct_of(const Step& step) {
  return step.kind < kOptions ? nullptr : &all_constructs()[step.kind - kOptions];
}

int version_for(const Step& step, const Glsl& glsl) {
  const Construct* construct =
      step.kind == kContinuedAnywhere ? &construct_named("continued_code") : construct_of(step);
  return construct == nullptr ? 0 : glsl.es() ? construct->essl : construct->glsl;
}

WrittenSource write_source(const Steps& steps, const Glsl& glsl, Extra extra,
                           const std::function<std::string()>& new_word) {
  return Writer(steps, glsl, new_word).write(extra);
}

}  // namespace infolog::search
