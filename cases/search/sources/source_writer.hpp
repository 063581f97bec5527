// Turns the steps of a trial into a source. It calls no GL.
#pragma once

#include "cases/search/sources/constructs.hpp"
#include "cases/search/sources/source_text.hpp"
#include "cases/search/trial.hpp"
#include "cases/setup/glsl.hpp"

namespace infolog::search {

/// The first kinds of step. Each of the others is a construct.
// clang-format off
enum Option {
  kNewString, kOldest, kNewest, kBeforeVersion, kSpacedVersion, kCrlf, kCr, kMixedEnds, kNoLastEnd,
  kOtherSpaces, kContinuedAnywhere, kInBranch, kLeftOutCopies, kCutAnywhere, kExactLengths,
  kNegativeLengths, kZeroLengths, kFragmentStage, kArbHandles, kSecondCompile, kSimilarBefore,
  kSpecialContext, kOtherStage, kCreateProgram, kOptions
};
// clang-format on

const Step* find_option(const Steps& steps, Option option);
/// None for an option.
const Construct* construct_of(const Step& step);
/// The first version of this language in which the step means anything.
int version_for(const Step& step, const Glsl& glsl);

struct Mistake {
  const Construct* construct;
  std::string word;
  std::optional<Place> place{};  ///< None if a message could be about more than one line.
};

struct WrittenSource {
  SourceText text;
  std::vector<Mistake> mistakes;
};

enum class Extra {
  none,
  place_test,  ///< An #error unless __LINE__ and __FILE__ are right.
  mistakes,    ///< Those among the steps, or else an #error.
};

WrittenSource write_source(const Steps& steps, const Glsl& glsl, Extra extra,
                           const std::function<std::string()>& new_word);

}  // namespace infolog::search
