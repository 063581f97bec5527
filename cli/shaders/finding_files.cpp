#include "cli/shaders/finding_files.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <unordered_set>

#include "cli/shaders/assembler.hpp"
#include "harness/base/error.hpp"
#include "harness/base/files.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

constexpr size_t kMostShaders = 200'000;

constexpr std::pair<std::string_view, std::string_view> kStageNames[] = {
    {"vertex", "vert vs vsh glslv"},
    {"fragment", "frag fs fsh glslf"},
    {"geometry", "geom gs gsh"},
    {"tess_control", "tesc tcs"},
    {"tess_evaluation", "tese tes"},
    {"compute", "comp csh cs"},
    {"task", "task"},
    {"mesh", "mesh"},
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

/// C# has the extension .cs too, and .mesh and .task are not only for shaders.
bool is_other_language(const fs::path& file) {
  if (!matches_any({".cs", ".mesh", ".task"}, file.extension())) return false;
  return fs::file_size(file) > kShaderLimit ||
         !contains(read_bytes(file, kShaderLimit), "local_size");
}

class Finder {
 public:
  explicit Finder(const std::vector<std::string>& stages) {
    for (const std::string& option : stages) {
      const size_t colon = std::min(option.find(':'), option.size());
      const std::string stage(stage_called(option.substr(0, colon)));
      if (stage.empty()) throw Error("--stage {}: there is no such stage; see --help", option);
      if (std::ranges::count(given_, stage, &ShaderFile::stage) > 0)
        throw Error("--stage {} is given twice", stage);
      given_.push_back(
          {.stage = stage, .define = option.substr(std::min(colon + 1, option.size()))});
    }
  }

  FoundFiles found;

  void add_operand(const fs::path& operand) {
    std::error_code problem;
    if (!fs::exists(operand, problem))
      throw Error("{}: {}", operand.string(),
                  problem ? problem.message() : "no such file or folder");
    if (!fs::is_directory(operand)) {
      if (given_.empty() && stage_of(operand).empty())
        throw Error("{}: its extension names no stage; give one with --stage", operand.string());
      return add_file(operand, given_.size() == 1 ? "" : stage_of(operand));
    }
    Left left;
    const size_t before = files_seen_;
    const bool was_walked = folders_.contains(fs::canonical(operand));
    add_folder(operand, left);
    if (left.without_stage > 0)
      found.notices.push_back(format("{}: left out {} named *.glsl; --stage gives them a stage.",
                                     operand.string(), count_of(left.without_stage, "file")));
    if (left.other_language > 0)
      found.notices.push_back(
          format("{}: left out {} named *.cs, *.mesh or *.task, which have no local_size and so "
                 "are no shaders.",
                 operand.string(), count_of(left.other_language, "file")));
    if (files_seen_ == before && !was_walked) {
      throw Error("{}: there is no shader in it (*.vert, *.frag and the like){}{}",
                  operand.string(), found.notices.empty() ? "" : ". ",
                  found.notices.empty() ? "" : found.notices.back());
    }
  }

 private:
  struct Left {
    size_t without_stage = 0;
    size_t other_language = 0;
  };

  /// Follows links to folders, and walks each folder once.
  void add_folder(const fs::path& folder, Left& left) {
    std::vector<fs::path> links;
    walk(folder, left, links);
    // Links come last, so that a file has its plainest name.
    for (size_t i = 0; i < links.size(); ++i) walk(fs::path(links[i]), left, links);
  }

  void walk(const fs::path& folder, Left& left, std::vector<fs::path>& links) {
    if (!folders_.insert(fs::canonical(folder)).second) return;
    std::error_code problem;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, problem), {});
    if (problem) throw Error("{}: {}", folder.string(), problem.message());
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const fs::path& path = entry.path();
      const fs::file_status status =
          entry.is_symlink() ? entry.status(problem) : entry.symlink_status();
      if (!fs::exists(status)) {
        found.notices.push_back(format("{}: left out, since the link leads nowhere: {}.",
                                       path.string(), problem.message()));
      } else if (fs::is_directory(status)) {
        entry.is_symlink() ? links.push_back(path) : walk(path, left, links);
      } else if (!fs::is_regular_file(status) || (stage_of(path).empty() && !is_glsl(path))) {
        continue;
      } else if (stage_of(path).empty() && given_.empty()) {
        ++left.without_stage;
      } else if (is_other_language(path)) {
        ++left.other_language;
      } else {
        add_file(path, stage_of(path));
      }
    }
  }

  /// With no `own_stage`, the file has every stage that was given.
  void add_file(const fs::path& file, std::string_view own_stage) {
    ++files_seen_;
    if (!names_.insert(file.lexically_normal()).second) return;
    const size_t before = found.files.size();
    for (const ShaderFile& given : given_) {
      if (own_stage.empty() || own_stage == given.stage)
        found.files.push_back({file, given.stage, given.define});
    }
    if (found.files.size() == before) found.files.push_back({file, std::string(own_stage), ""});
    if (found.files.size() > kMostShaders)
      throw Error("more than the limit of {} shaders in one run", kMostShaders);
  }

  std::vector<ShaderFile> given_;
  std::set<fs::path> folders_;
  std::unordered_set<std::string> names_;
  size_t files_seen_ = 0;
};

}  // namespace

FoundFiles find_shader_files(const std::vector<std::string>& operands,
                             const std::vector<std::string>& stages) {
  Finder finder(stages);
  for (const std::string& operand : operands) finder.add_operand(operand);
  return std::move(finder.found);
}

std::string stem_of(const std::string& file) {
  fs::path stem = fs::path(file).lexically_normal();
  if (is_glsl(stem) && !stage_of(stem).empty()) stem.replace_extension();
  return stem.replace_extension();
}

}  // namespace infolog
