// `infolog shaders`: from files to jobs, and from the drivers' answers to a verdict.
#include <set>
#include <unordered_map>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/running.hpp"
#include "cli/shaders/finding_files.hpp"

#include "reports/formats.hpp"
#include "reports/samples.hpp"
#include "reports/terminal/screen.hpp"

namespace infolog {
namespace {

constexpr size_t kAllShadersLimit = size_t{1} << 30;

/// A shader, or the shaders of a program followed by the program: what one job gives results for.
using Unit = std::vector<Sample>;

std::vector<Sample> assemble(const std::vector<ShaderFile>& files, const Assembly& assembly) {
  Assembler assembler(assembly);
  std::unordered_map<std::string_view, int> stages;
  for (const ShaderFile& file : files) ++stages[file.path];
  std::vector<Sample> samples;
  size_t bytes = 0;
  for (const auto& [path, stage, define] : files) {
    samples.push_back({.name = stages[path] > 1 ? format("{} ({})", path, stage) : path,
                       .shaders = {assembler.assemble(path, stage, define)},
                       .file = path});
    bytes += samples.back().shaders.front().source.size();
    if (bytes > kAllShadersLimit)
      throw Error("more than the limit of {} MiB of shaders in one run", kAllShadersLimit >> 20);
  }
  return samples;
}

/// Makes a program of the stages of one file, or of the files with one stem.
std::vector<Unit> programs_of(std::vector<Sample> samples, std::vector<std::string>& notices) {
  std::vector<std::pair<std::string, Unit>> groups;
  std::unordered_map<std::string, size_t> places;
  for (Sample& sample : samples) {
    const bool is_alone = sample.shaders.front().stage == "compute";
    const std::string stem = sample.name != sample.file ? sample.file : stem_of(sample.file);
    const std::string key =
        is_alone ? sample.name + '\n'
                 : std::filesystem::weakly_canonical(std::filesystem::absolute(stem)).string();
    if (places.emplace(key, groups.size()).second) groups.emplace_back(stem, Unit());
    groups[places[key]].second.push_back(std::move(sample));
  }
  std::vector<Unit> units;
  std::vector<std::string> unpaired;
  for (auto& [stem, shaders] : groups) {
    std::set<std::string_view> stages;
    for (const Sample& shader : shaders) stages.insert(shader.shaders.front().stage);
    if (stages.size() < shaders.size()) {
      notices.push_back(
          format("{}: not linked, since two of its files have the same stage.", stem));
      for (Sample& shader : shaders) units.push_back({std::move(shader)});
      continue;
    }
    if (shaders.size() > 1) {
      shaders.push_back({.name = stem + " (program)", .file = stem});
    } else if (!stages.contains("compute")) {
      unpaired.push_back(shaders.front().name);
    }
    units.push_back(std::move(shaders));
  }
  if (!unpaired.empty())
    notices.push_back(
        format("Not linked, for want of another stage with the same stem in the same folder: {}.",
               some_of(unpaired, 3)));
  return units;
}

Task task_for(const Unit& unit) {
  Sample job{.name = unit.back().name};
  for (const Sample& sample : unit) {
    for (const ShaderText& shader : sample.shaders)
      job.shaders.push_back({shader.stage, shader.source});
  }
  return {.job = {.id = job.name, .sample = job}};
}

/// Gives each stage of a program a result of its own. A program that was not linked has none.
void spread_stages(const std::vector<Unit>& units, Target& target) {
  std::unordered_map<std::string_view, const Unit*> by_name;
  for (const Unit& unit : units) by_name[unit.back().name] = &unit;
  for (Result& result : std::exchange(target.samples, {})) {
    const Unit& unit = *by_name.at(result.id);
    const bool was_linked = result.accepted || result.verdict > Verdict::pass;
    if (unit.size() > 1) {
      // A worker that is lost takes the results of the stages with it.
      const Result lost{
          .verdict = result.verdict == Verdict::skip ? Verdict::skip : Verdict::inconclusive,
          .reason = result.reason};
      result.stages.resize(unit.size() - 1, lost);
    }
    for (size_t i = 0; i + 1 < unit.size(); ++i)
      target.samples.emplace_back(std::move(result.stages[i])).id = unit[i].name;
    result.stages.clear();
    if (unit.size() == 1 || was_linked) target.samples.push_back(std::move(result));
  }
}

std::string objection_to(const Comparison& comparison, const std::vector<std::string>& fail_on) {
  const auto is_wanted = [&](std::string_view word) {
    return std::ranges::count(fail_on, word) > 0;
  };
  if (is_wanted("error") || is_wanted("warning")) {
    if (std::ranges::any_of(comparison.reactions, &Reaction::fails)) return "a driver rejects it";
    if (comparison.nobody_compiled()) return "no target compiled it";
  }
  if (is_wanted("warning") && std::ranges::any_of(comparison.reactions, &Reaction::warns))
    return "a driver warns of it";
  return is_wanted("disagree") && comparison.disagree ? "drivers disagree on it" : "";
}

}  // namespace

ExitStatus shaders_command(const Options& given) {
  auto [files, notices] = find_shader_files(given.operands, given.stages);
  std::vector<Sample> samples = assemble(files, given.assembly);
  std::vector<Unit> units;
  if (given.links) {
    units = programs_of(std::move(samples), notices);
  } else {
    for (Sample& sample : samples) units.emplace_back().push_back(std::move(sample));
  }
  check_output(given.out, shader_files(nullptr));
  Plan plan;
  for (const Unit& unit : units) plan.tasks.push_back(task_for(unit));
  // With a cache, the second of two equal files would lose its warnings.
  Options options = given;
  options.selection.environment = {{"MESA_SHADER_CACHE_DISABLE", "true"},
                                   {"__GL_SHADER_DISK_CACHE", "0"}};

  Run run = execute(options, std::move(plan)).run;
  run.notices = std::move(notices);
  std::set<std::string_view> answered;
  for (Target& target : run.targets) {
    spread_stages(units, target);
    for (const Result& result : target.samples) answered.insert(result.id);
  }
  for (Unit& unit : units) {
    for (Sample& sample : unit) {
      if (!is_program(sample) || answered.contains(sample.name))
        run.samples.push_back(std::move(sample));
    }
  }
  for (const Comparison& comparison : compare_samples(run))
    run.samples[comparison.sample - run.samples.data()].objection =
        objection_to(comparison, options.fail_on);
  publish(options.out, shader_files(&run), run, shaders_text(run, options.verbose));
  return conclude(run);
}

}  // namespace infolog
