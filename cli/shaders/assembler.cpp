#include "cli/shaders/assembler.hpp"

#include <re2/re2.h>

#include <set>
#include <span>

#include "cli/shaders/logical_lines.hpp"
#include "harness/base/error.hpp"
#include "harness/base/files.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

constexpr const char* kCommandLine = "<command line>";
constexpr size_t kDeepestInclude = 100;

using Lines = std::vector<LogicalLine>;

/// As with glslang, a name alone is defined to be empty.
std::string define_line(const std::string& define) {
  static const RE2 kDefine(R"(([A-Za-z_]\w*(?:\([\w, ]*\))?)(?:=([^\r\n]*))?)", RE2::Latin1);
  std::string name;
  std::string value;
  if (!RE2::FullMatch(define, kDefine, &name, &value))
    throw Error("cannot define \"{}\"; give NAME or NAME=VALUE", define);
  return format("#define {} {}", name, value);
}

std::string version_named(const std::string& text) {
  std::string number;
  std::string profile;
  RE2::FullMatch(lower(text), R"(\s*(\d+)\s*([a-z]*)\s*)", &number, &profile);
  const std::optional<std::string> line = version_line(format("#version {} {}", number, profile));
  if (!line)
    throw Error(
        "--default-version {}: there is no such version; give one such as 120, 330 or 300es", text);
  return *line;
}

Lines::const_iterator first_code(const Lines& lines) {
  return std::ranges::find_if(lines, [](const LogicalLine& it) { return !it.code.empty(); });
}

int nesting_change(const LogicalLine& line) {
  return line.directive().starts_with("if") ? 1 : line.directive() == "endif" ? -1 : 0;
}

/// Whether all of the file is inside `#ifndef X`, and that starts with `#define X`.
bool has_guard(const Lines& lines) {
  std::vector<const LogicalLine*> code;
  for (const LogicalLine& line : lines) {
    if (!line.code.empty()) code.push_back(&line);
  }
  static const RE2 kTest(R"(#\s*(?:ifndef\s+|if\s*!\s*defined[\s(]+)(\w+)[\s)]*)");
  std::string name;
  if (code.size() < 3 || !RE2::FullMatch(code[0]->code, kTest, &name) ||
      code[1]->directive() != "define" || split(code[1]->arguments(), ' ').front() != name)
    return false;
  int depth = 0;
  return std::all_of(code.begin(), code.end() - 1, [&](const LogicalLine* it) {
    depth += nesting_change(*it);
    return depth > 1 || (depth == 1 && !it->directive().starts_with("el"));
  });
}

bool is_pragma_once(const LogicalLine& line) {
  return line.directive() == "pragma" && line.arguments() == "once";
}

/// Offline compilers want one of these before an #include, and drivers lack them.
bool enables_includes(const LogicalLine& line) {
  return line.directive() == "extension" &&
         matches_any({"GL_GOOGLE_include_directive*", "GL_ARB_shading_language_include*"},
                     std::string(line.arguments()));
}

}  // namespace

/// The making of one shader.
class Expansion {
 public:
  explicit Expansion(Assembler& assembler) : assembler_(assembler) {}

  ShaderText shader;

  void add(std::string_view line, const Place& place) {
    if (place.file != next_.file || place.line != next_.line) shader.origins[count_ + 1] = place;
    shader.source.append(line) += '\n';
    ++count_;
    next_.file = place.file;
    next_.line = place.line + 1;
    if (shader.source.size() > kShaderLimit)
      throw Error("{}: with its includes, a shader is longer than the limit of {} MiB", place.file,
                  kShaderLimit >> 20);
  }

  void add_as_written(const LogicalLine& line, const std::string& file) {
    int number = line.first;
    for (const std::string_view part : line.lines) add(part, {file, number++});
  }

  /// `is_certain` is false inside a condition, which only the driver can decide.
  void expand(std::span<const LogicalLine> lines, const std::string& file, bool is_certain,
              int depth = 0) {
    open_.push_back(fs::weakly_canonical(file));
    for (const LogicalLine& line : lines) {
      depth += nesting_change(line);
      if (line.directive() == "include") {
        include(line, file, is_certain && depth <= 0);
      } else if (!enables_includes(line) && !is_pragma_once(line)) {
        add_as_written(line, file);
      }
    }
    open_.pop_back();
  }

 private:
  /// The driver reports this if it reaches the line, which a condition may prevent.
  void add_error(std::string problem, const Place& place) {
    std::ranges::replace_if(
        problem, [](char c) { return !is_alphanumeric(c, " ./_-"); }, '_');
    add("#error " + replaced(problem, "//", "/"), place);
  }

  [[nodiscard]] std::optional<fs::path> find(const std::string& name, bool looks_beside,
                                             const fs::path& includer) const {
    std::vector<fs::path> folders(assembler_.options_.include_folders.begin(),
                                  assembler_.options_.include_folders.end());
    if (looks_beside) folders.insert(folders.begin(), includer.parent_path());
    for (const fs::path& folder : folders) {
      // ARB_shading_language_include starts a path with a slash. It is taken from the folder too.
      fs::path file = (folder / fs::path(name).relative_path()).lexically_normal();
      if (std::error_code unreadable; fs::is_regular_file(file, unreadable)) return file;
    }
    return std::nullopt;
  }

  void include(const LogicalLine& line, const std::string& includer, bool is_certain) {
    static const RE2 kName(R"re("([^"]+)"|<([^>]+)>)re", RE2::Latin1);
    const Place place{includer, line.first};
    std::string quoted;
    std::string bracketed;
    if (!RE2::FullMatch(std::string(line.arguments()), kName, &quoted, &bracketed))
      return add_error("an include needs a file name in quotes or angle brackets", place);
    const std::string name = replaced(quoted + bracketed, "\\", "/");
    const std::optional<fs::path> file = find(name, !quoted.empty(), includer);
    if (!file) return add_error("cannot find the include " + name, place);

    const fs::path identity = fs::canonical(*file);
    if (done_.contains(identity)) return;
    const std::string& text = assembler_.included(*file);
    if (is_utf16(text))
      return add_error(format("the include {} is saved as UTF-16", file->string()), place);
    const Lines lines = logical_lines(text);
    const bool is_guarded = has_guard(lines);
    const bool says_once = std::ranges::any_of(lines, is_pragma_once);
    if (std::ranges::count(open_, identity) > 0) {
      if (!is_guarded && !says_once)
        add_error(format("include cycle through {}", file->string()), place);
      return;
    }
    if (open_.size() > kDeepestInclude) return add_error("includes are nested too deeply", place);
    if ((is_guarded || says_once) && is_certain) done_.insert(identity);
    if (says_once) {
      const size_t number = once_.emplace(identity, once_.size()).first->second;
      add(format("#ifndef INFOLOG_ONCE_{}", number), place);
      add(format("#define INFOLOG_ONCE_{}", number), place);
    }
    expand(lines, *file, is_certain, is_guarded ? -1 : 0);
    if (says_once) add("#endif", place);
  }

  Assembler& assembler_;
  int count_ = 0;
  Place next_;
  std::vector<fs::path> open_;
  std::set<fs::path> done_;  ///< Guarded files that are sure to have been read.
  std::map<fs::path, size_t> once_;
};

Assembler::Assembler(Assembly options) : options_(std::move(options)) {
  for (std::string& define : options_.defines) define = define_line(define);
  if (!options_.default_version.empty())
    options_.default_version = version_named(options_.default_version);
  for (const std::string& folder : options_.include_folders) {
    if (!fs::is_directory(folder)) throw Error("-I {}: no such folder", folder);
  }
  if (!options_.prelude.empty())
    included_[options_.prelude] = read_text(options_.prelude, kShaderLimit);
}

const std::string& Assembler::included(const fs::path& file) {
  if (!included_.contains(file)) included_[file] = read_bytes(file, kShaderLimit);
  return included_.at(file);
}

ShaderText Assembler::assemble(const std::string& file, std::string_view stage,
                               const std::string& stage_define) {
  std::string source = read_bytes(file, kShaderLimit);
  const auto& [defines, folders, prelude_file, default_version] = options_;
  if ((defines.empty() && folders.empty() && prelude_file.empty() && default_version.empty() &&
       stage_define.empty()) ||
      is_utf16(source))
    return {std::string(stage), std::move(source), {{1, {file, 1}}}};

  Expansion expansion(*this);
  const Lines own = logical_lines(source);
  const Lines prelude =
      logical_lines(prelude_file.empty() ? std::string_view() : included(prelude_file));
  const auto after_version = [](const Lines& lines) {
    const auto first = first_code(lines);
    return first != lines.end() && first->directive() == "version" ? first + 1 : lines.begin();
  };
  // A file's own #version keeps its place, even a wrong one. Else the prelude's or the default
  // stands.
  for (auto line = own.begin(); line != after_version(own); ++line)
    expansion.add_as_written(*line, file);
  if (std::ranges::count(own, "version", &LogicalLine::directive) == 0) {
    if (after_version(prelude) != prelude.begin()) {
      expansion.add_as_written(*first_code(prelude), prelude_file);
    } else if (!default_version.empty()) {
      expansion.add(default_version, {kCommandLine, 1});
    }
  }
  int number = 0;
  for (const std::string& define : defines) expansion.add(define, {kCommandLine, ++number});
  if (!stage_define.empty()) expansion.add(define_line(stage_define), {kCommandLine, ++number});
  if (!prelude.empty())
    expansion.expand({after_version(prelude), prelude.end()}, prelude_file, true);
  expansion.expand({after_version(own), own.end()}, file, true);
  expansion.shader.stage = stage;
  return std::move(expansion.shader);
}

}  // namespace infolog
