// What a run found. Plain data, with no GL in it; docs/results.md describes the stored form.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/results/rule.hpp"
#include "harness/script/script.hpp"

namespace infolog {

/// In rising order of concern.
enum class Verdict { skip, pass, note, inconclusive, warn, error, fail, timeout, crash };
inline constexpr std::array<std::string_view, 9> kVerdictNames = {
    "skip", "pass", "note", "inconclusive", "warn", "error", "fail", "timeout", "crash"};

constexpr std::string_view name_of(Verdict verdict) {
  return kVerdictNames[static_cast<size_t>(verdict)];
}
constexpr bool is_failure(Verdict verdict) { return verdict >= Verdict::fail; }
/// A crash or a hang, which cost the worker.
constexpr bool crashed_or_hung(Verdict verdict) { return verdict > Verdict::fail; }
/// False where the case said nothing about the driver.
constexpr bool was_exercised(Verdict verdict) {
  return verdict != Verdict::skip && verdict != Verdict::inconclusive && verdict != Verdict::error;
}

inline constexpr std::array<std::string_view, 4> kStrengthNames = {"MUST", "MUST (derived)",
                                                                   "SHOULD", "OPEN"};
constexpr std::string_view name_of(Strength strength) {
  return kStrengthNames[static_cast<size_t>(strength)];
}

/// The verdict that a case gets for a finding under a rule of this strength.
constexpr Verdict verdict_for(Strength strength) {
  if (is_mandatory(strength)) return Verdict::fail;
  return strength == Strength::should ? Verdict::warn : Verdict::note;
}

/// What a baseline said about a result. It never changes the verdict.
enum class Standing { unlisted, known, known_flake, unexpected_pass };
inline constexpr std::array<std::string_view, 4> kStandingNames = {
    "unlisted", "known", "known_flake", "unexpected_pass"};

inline constexpr std::array<std::string_view, 3> kProfiles = {"compat", "core", "es"};

/// Every output holds this byte before the driver is called.
inline constexpr char kFillByte = '\xA5';

/// A window on the caller's buffer after a read.
struct Dump {
  int buffer_size = 0;
  int offset = 0;  ///< Index of the window's first byte; negative before the buffer.
  std::string expected;
  std::string observed;
  bool operator==(const Dump&) const = default;
};

/// A broken rule, or the answer to an open question if `expected` is empty.
struct Finding {
  std::string rule;
  std::string what;
  std::string expected;
  std::string observed;
  std::optional<Dump> dump;
  /// The subject (`shader`, `arb`, ...) of the entry point that gave the answer.
  std::string getter;
  /// If `rule` is that of a special setting, such as a no-error context: the ordinary rule that the
  /// failed check stands for.
  std::string cause;
  bool operator==(const Finding&) const = default;
};

/// A broken rule that a case ran into, but that a plain case breaks too. See cases/attribution.hpp.
struct GeneralFault {
  std::string rule;
  std::string shown_by;  ///< The plain case that fails because of it.
  bool operator==(const GeneralFault&) const = default;
};

/// What a compiler said of one of the user's shaders.
struct Message {
  bool is_warning = false;
  std::string text;
  int line = 0;  ///< Among the lines of the source as the driver got it; 0 if it is not known.
  int more_lines = 0;  ///< How many of the next lines it may be about instead.
  std::optional<int> column;
  std::string claimed;  ///< Where the driver put it, if that cannot be traced to a line.
  bool operator==(const Message&) const = default;
};

struct Result {
  std::string id;  ///< A case id, or the name of a sample.
  Verdict verdict = Verdict::error;
  std::string reason;
  std::vector<std::string> broken;
  std::vector<Finding> findings;
  std::vector<GeneralFault> general_faults;
  std::string calls;              ///< The GL calls, as C.
  Script script;                  ///< The shrunk calls, if this result illustrates a new finding.
  std::string log;                ///< A sample's log, or the last one read before a finding.
  std::optional<bool> accepted;   ///< Samples only: it compiled, and linked if it is a pair.
  std::vector<Message> messages;  ///< Those in the log of one of the user's shaders.
  std::vector<Result> stages;  ///< Only in a worker's answer for a program: its shaders' results.
  std::vector<Result> rerun;   ///< The outcome in a fresh worker, if there was a second try.
  Standing standing = Standing::unlisted;
  int64_t microseconds = 0;  ///< How long a case took, if it came to its end.

  [[nodiscard]] bool breaks(std::string_view rule) const {
    return std::ranges::count(broken, rule) > 0;
  }
  [[nodiscard]] bool flaky() const { return !rerun.empty() && rerun.front().verdict != verdict; }
  [[nodiscard]] bool unexpected() const {
    return standing == Standing::unexpected_pass ||
           (standing == Standing::unlisted && is_failure(verdict));
  }
  bool operator==(const Result&) const = default;
};

/// The ids of a search's results start with this. Which of them a run has depends on the driver.
inline constexpr std::string_view kSearchPrefix = "search.";

/// How many trials and steps one generator of the search ran.
struct Searched {
  std::string generator;
  uint32_t seed = 0;
  uint64_t trials = 0;
  uint64_t steps = 0;
  std::map<std::string, std::string> left_out;  ///< Kinds of steps, with the reason.
  bool operator==(const Searched&) const = default;
};

/// One device in one profile.
struct Target {
  std::string id;      ///< Unique in its file.
  std::string device;  ///< The same across runs and driver upgrades.
  std::string profile;
  std::string vendor;
  std::string renderer;
  std::string version;
  std::string language;
  std::string platform;
  bool software = false;  ///< There is no GPU behind it.
  std::string shim;  ///< The library that stands in for the GPU's kernel driver, if there is one.
  std::map<std::string, std::string> environment;
  std::string options;  ///< The command-line words that select this target again.
  /// Inherited environment variables, as shell assignments to put before that command.
  std::string variables;
  std::string machine;
  std::string date;
  std::string suite;
  bool has_baseline = false;
  bool abandoned = false;
  std::string teardown;                ///< What went wrong after the last result, if anything.
  std::string output;                  ///< What the driver printed.
  std::vector<std::string> exercised;  ///< The rules that were checked at least once, sorted.
  std::vector<Result> results;
  std::vector<Result> samples;
  std::vector<Searched> searched;

  void add_exercised(const std::vector<std::string>& rules);
  /// The part of the id that it shares with the other profiles of its device.
  [[nodiscard]] std::string_view column() const {
    return std::string_view(id).substr(0, id.rfind('/'));
  }
  /// Whether merging appended "@machine" or "~number" to the device's name in the id.
  [[nodiscard]] bool has_merge_suffix() const {
    return id.starts_with(device + '@') || id.starts_with(device + '~');
  }
  bool operator==(const Target&) const = default;
};

struct Unavailable {
  std::string name;
  std::string reason;
  bool operator==(const Unavailable&) const = default;
};

/// Why a machine could not do all of the job.
struct Obstacle {
  std::string machine;
  std::string reason;
  bool operator==(const Obstacle&) const = default;
};

struct CaseInfo {
  std::string id;
  std::string about;
  std::vector<std::string> rules;
};

struct Place {
  std::string file;
  int line = 0;
};

struct ShaderText {
  std::string stage;
  std::string source;
  /// Where the source's lines come from: by the first line of each run of them.
  std::map<int, Place> origins;

  [[nodiscard]] Place place_of(int line) const;
};

/// A shader, or a pair to link, whose log is collected for people to compare.
struct Sample {
  std::string name;
  std::vector<ShaderText> shaders;
  bool portable = false;   ///< Its #version line is replaced to suit the target.
  int line = 0;            ///< Where the known mistake is; 0 if it has no one line.
  std::string identifier;  ///< The name a helpful log would mention, if there is one.
  std::string
      file;  ///< For one of the user's: its file, or a program's files less their extension.
  std::string objection;  ///< Why --fail-on turns the run red for it, if it does.
};

struct RuleInfo {
  std::string id;
  Strength strength{};
  std::string summary;
  std::string scope;
  std::string clauses;
  std::string fault;   ///< What a driver that breaks it does wrong.
  std::string advice;  ///< For an application that has to live with such a driver.
};

struct FamilyInfo {
  std::string name;
  std::string title;
  std::string chapter;
};

struct Run {
  bool incomplete = false;
  std::vector<Obstacle> not_done;
  std::vector<std::string> notices;
  std::vector<Unavailable> unavailable;
  std::vector<Target> targets;
  std::vector<RuleInfo> rules;
  std::vector<FamilyInfo> families;
  std::vector<CaseInfo> cases;
  std::vector<Sample> samples;
};

/// The renderer without the versions and bus details that an upgrade changes: "llvmpipe".
std::string renderer_name(std::string_view renderer);

/// The driver's name and release series out of GL_VERSION: "mesa-22.3". May be empty.
std::string release_name(std::string_view version);

/// The command line that runs one case on one target.
std::string rerun_command(const Target& target, std::string_view case_id);
/// The command line that prints a C program for it.
std::string repro_command(const Target& target, std::string_view case_id);

/// "size" for "shader.size.two".
std::string_view family_of(std::string_view case_id);

}  // namespace infolog
