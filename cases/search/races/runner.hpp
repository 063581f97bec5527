// What one of two racing threads has and does. The first thread's builds fail and the second's
// succeed, so that neither can pass for the other.
#pragma once

#include "cases/checks/refusing.hpp"
#include "cases/search/trial.hpp"

namespace infolog::search {

inline constexpr const Rule& kOwnObjects = "threads.own-objects"_rule;

using Lap = std::function<void()>;

/// Objects that both threads use, and neither changes. The first to need one makes it.
struct Common {
  std::map<Kind, Object> with_logs;
  std::vector<Object> valid_shaders;
};

/// One of the two threads.
struct Runner {
  Probe& probe;
  const Getter& shaders;
  bool is_first;
  std::string word;
  std::string others_word;
  Common& common;

  [[nodiscard]] const Getter& programs() const { return shaders.sibling(Kind::program); }
  /// In one string, or in two, which a driver has to join.
  [[nodiscard]] std::vector<Text> source(bool is_split) const {
    const Glsl glsl(probe.context());
    const Text start = glsl.header() + "#define OWN " + word + '\n';
    const Text rest = (is_first ? "#error " + word + '\n' : declaration_of("OWN")) + glsl.main();
    return is_split ? std::vector{start, rest} : std::vector<Text>{start.bytes + rest.bytes};
  }
};

struct RaceRow {
  StepKind kind;
  Lap (*prepare)(const Runner&) = nullptr;
  int laps = 0;
};

std::span<const RaceRow> reading_races();
std::span<const RaceRow> building_races();

Captured read_log(Probe& probe, const Object& object);
/// Its two samplers are on one unit or, for the second thread, on two.
Object own_sampler_program(const Runner& runner, const Getter& programs);
Object own_pipeline(const Runner& runner);

}  // namespace infolog::search
