#include <algorithm>
#include <unordered_set>

#include "cases/setup/glsl.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "harness/base/text.hpp"
#include "reports/formats.hpp"
#include "reports/samples.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

constexpr size_t kShaderLimit = size_t{8} << 20;
constexpr size_t kAllShadersLimit = size_t{1} << 30;
constexpr size_t kMostShaders = 200'000;

constexpr std::pair<std::string_view, std::string_view> kStageNames[] = {
    {"vertex", "vert vs vsh glslv"}, {"fragment", "frag fs fsh glslf"}, {"geometry", "geom gs gsh"},
    {"tess_control", "tesc tcs"},    {"tess_evaluation", "tese tes"},   {"compute", "comp csh"},
};

/// The stage that a name or an extension stands for, or nothing.
std::string_view stage_called(std::string_view word) {
  const std::string name = lower(word);
  for (const auto& [stage, extensions] : kStageNames) {
    if (name == stage || std::ranges::count(split(extensions, ' '), name) > 0) return stage;
  }
  return {};
}

bool is_glsl(const fs::path& file) { return lower(file.extension().string()) == ".glsl"; }

/// From light.frag or light.frag.glsl.
std::string_view stage_of(const fs::path& file) {
  const std::string extension = (is_glsl(file) ? file.stem() : file).extension();
  return extension.empty() ? "" : stage_called(extension.substr(1));
}

class Collector {
 public:
  explicit Collector(const std::string& stage) : forced_(stage_called(stage)) {
    if (!stage.empty() && forced_.empty()) {
      throw Error("--stage {}: there is no such stage; see --help", stage);
    }
  }

  void add(const fs::path& operand) {
    if (!fs::exists(operand)) throw Error("{}: no such file or folder", operand.string());
    if (!fs::is_directory(operand)) {
      return add_file(operand, forced_.empty() ? stage_of(operand) : forced_);
    }
    std::vector<std::string> files;
    size_t unknown = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(operand)) {
      const bool has_stage = !stage_of(entry.path()).empty();
      if ((!has_stage && !is_glsl(entry.path())) || !entry.is_regular_file()) continue;
      if (has_stage || !forced_.empty()) {
        files.push_back(entry.path());
      } else {
        ++unknown;
      }
    }
    if (unknown > 0) {
      complain(format("{}: left out {} named *.glsl; --stage gives them a stage", operand.string(),
                      count_of(unknown, "file")));
    }
    if (files.empty()) {
      throw Error("{}: there is no shader in it (*.vert, *.frag and the like)", operand.string());
    }
    std::ranges::sort(files);
    for (const std::string& file : files) {
      add_file(file, stage_of(file).empty() ? forced_ : stage_of(file));
    }
  }

  std::vector<Sample> samples;

 private:
  void add_file(const fs::path& file, std::string_view stage) {
    if (stage.empty()) {
      throw Error("{}: its extension names no stage; give one with --stage", file.string());
    }
    if (!seen_.insert(file.lexically_normal()).second) return;
    samples.push_back(
        {.name = file, .shaders = {{std::string(stage), read_bytes(file, kShaderLimit)}}});
    bytes_ += samples.back().shaders.front().source.size();
    if (samples.size() > kMostShaders || bytes_ > kAllShadersLimit) {
      throw Error("more than the limit of {} shaders or {} MiB in one run", kMostShaders,
                  kAllShadersLimit >> 20);
    }
  }

  std::string_view forced_;
  std::unordered_set<std::string> seen_;
  size_t bytes_ = 0;
};

}  // namespace

ExitStatus shaders_command(const Options& given) {
  Collector collector(given.stage);
  for (const std::string& operand : given.operands) collector.add(operand);
  check_output(given.out, shader_files(nullptr));
  Plan plan;
  for (const Sample& sample : collector.samples) {
    plan.tasks.push_back({.job = {.id = sample.name, .sample = sample}});
  }
  // With a cache, the second of two equal files would lose its warnings.
  Options options = given;
  options.selection.environment = {{"MESA_SHADER_CACHE_DISABLE", "true"},
                                   {"__GL_SHADER_DISK_CACHE", "0"}};

  Run run = execute(options, std::move(plan)).run;
  run.samples = std::move(collector.samples);
  publish(options.out, shader_files(&run), run, shaders_text(run));
  return conclude(run);
}

}  // namespace infolog
