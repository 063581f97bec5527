#include "harness/drivers/driver_file.hpp"

#include <toml++/toml.h>

#include <algorithm>

#include "harness/base/error.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/files.hpp"
#include "harness/base/text.hpp"
#include "harness/drivers/installed.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

constexpr size_t kFileLimit = size_t{1} << 20;
constexpr size_t kLineLimit = 4096;

class Reader {
 public:
  explicit Reader(fs::path file) : file_(std::move(file)) {}

  std::vector<Driver> drivers(WindowSystem window_system) {
    const toml::table document = parse();
    allow_only(document, {"installed", "driver"});
    std::vector<Driver> drivers;
    if (field<bool>(document, "installed").value_or(false))
      drivers = installed_drivers(window_system);
    if (const toml::node* list = document.get("driver")) {
      if (!list->is_array_of_tables()) fail(*list, "each driver starts with a line [[driver]]");
      for (const toml::node& entry : *list->as_array()) {
        drivers.push_back(driver(*entry.as_table()));
      }
    }
    if (drivers.empty()) throw Error("{}: there is no [[driver]] in it", file_.string());
    return drivers;
  }

 private:
  [[noreturn]] void fail(const auto& place, std::string_view problem) const {
    throw Error("{}:{}: {}", file_.string(), place.source().begin.line, problem);
  }

  [[nodiscard]] toml::table parse() const {
    const std::string text = read_text(file_, kFileLimit);
    // Each part of a dotted key nests a table, and toml++ recurses through them. Limiting the line
    // length prevents a stack overflow.
    int number = 0;
    for (const std::string_view line : split_lines(text)) {
      ++number;
      if (line.size() > kLineLimit) {
        throw Error("{}:{}: longer than the limit of {} bytes", file_.string(), number, kLineLimit);
      }
    }
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& problem) {
      fail(problem, problem.description());
    }
  }

  void allow_only(const toml::table& table, const std::vector<std::string_view>& keys) const {
    for (const auto& [key, value] : table) {
      if (std::ranges::count(keys, key.str()) > 0) continue;
      fail(key, format("unknown key \"{}\"; the keys here are, in lower case: {}", key.str(),
                       fmt::join(keys, ", ")));
    }
  }

  template <class T>
  [[nodiscard]] T value(const toml::node& node, std::string_view key) const {
    if (const std::optional<T> found = node.value_exact<T>()) return *found;
    const char* kind = std::is_same_v<T, bool> ? "true or false"
                       : std::is_integral_v<T> ? "a number, such as 0x3202"
                                               : "text in quotes";
    fail(node, format("{} takes {}", key, kind));
  }

  template <class T>
  [[nodiscard]] std::optional<T> field(const toml::table& table, std::string_view key) const {
    const toml::node* node = table.get(key);
    return node == nullptr ? std::nullopt : std::optional(value<T>(*node, key));
  }

  [[nodiscard]] fs::path beside_file(std::string_view path) const {
    return (file_.parent_path() / path).lexically_normal();
  }

  /// A text, in which each part between colons that starts with ./ or ../ is relative to the file.
  [[nodiscard]] std::string with_paths(const toml::node& node, std::string_view key) const {
    const auto text = value<std::string>(node, key);
    std::vector<std::string> parts;
    for (const std::string_view part : split(text, ':')) {
      const bool is_relative = part.starts_with("./") || part.starts_with("../");
      parts.push_back(is_relative ? fs::absolute(beside_file(part)).lexically_normal().string()
                                  : std::string(part));
    }
    return join(parts, ":");
  }

  [[nodiscard]] std::vector<std::string> words(const toml::table& table,
                                               std::string_view key) const {
    std::vector<std::string> words;
    const toml::node* node = table.get(key);
    if (node == nullptr) return words;
    if (!node->is_array()) fail(*node, format("{} takes a list, such as [\"a\", \"b\"]", key));
    for (const toml::node& word : *node->as_array()) words.push_back(with_paths(word, key));
    return words;
  }

  [[nodiscard]] Environment environment(const toml::table& table, std::string_view key) const {
    Environment environment;
    const toml::node* node = table.get(key);
    if (node == nullptr) return environment;
    if (!node->is_table())
      fail(*node, format("{} takes a table, such as {{ GALLIUM_DRIVER = \"softpipe\" }}", key));
    for (const auto& [name, setting] : *node->as_table()) {
      if (name.empty() || contains(name.str(), "=")) fail(name, "this is no name for a variable");
      environment[std::string(name.str())] = with_paths(setting, name.str());
    }
    return environment;
  }

  void read_platform(const toml::table& table, Driver& driver) const {
    if (const toml::node* platform = table.get("platform");
        platform != nullptr && platform->is_string()) {
      const std::string name = lower(value<std::string>(*platform, "platform"));
      if (name != "egl" && name != "glx")
        fail(*platform, R"(platform takes "egl", "glx" or the number of an EGL platform)");
      if (name == "glx") use_glx(driver);
    } else {
      driver.access.platform = field<int64_t>(table, "platform").value_or(0);
    }
    const toml::node* list = table.get("attributes");
    if (list == nullptr) return;
    if (driver.access.platform == 0) fail(*list, "attributes need a platform");
    if (!list->is_array() || list->as_array()->size() % 2 != 0) {
      fail(*list, "attributes takes pairs of a name and a value, in one list");
    }
    for (const toml::node& number : *list->as_array()) {
      driver.access.attributes.push_back(value<int64_t>(number, "attributes"));
    }
  }

  void read_profiles(const toml::table& table, Driver& driver) const {
    for (const std::string& word : words(table, "profiles")) {
      if (std::ranges::count(kProfiles, driver.profiles.emplace_back(lower(word))) == 0)
        fail(*table.get("profiles"),
             format("there is no profile {}; there are {}", word, join(kProfiles, ", ")));
    }
  }

  /// A missing file is a mistake, unless the driver is optional.
  void require_file(const toml::node& place, const fs::path& file, Driver& driver) const {
    if (fs::exists(file) || !driver.problem.empty()) return;
    if (!driver.optional) fail(place, file.string() + ": no such file");
    driver.problem = file.string() + " is not there";
  }

  [[nodiscard]] Driver driver(const toml::table& table) const {
    allow_only(table,
               {"name", "path", "env", "platform", "attributes", "gl_library", "translates_to_es",
                "server", "server_env", "profiles", "optional", "software_only"});
    const std::optional<std::string> name = field<std::string>(table, "name");
    const std::optional<std::string> path = field<std::string>(table, "path");
    if (!name || !path) fail(table, "a driver needs a name and a path");
    const bool optional = field<bool>(table, "optional").value_or(false);
    Driver driver{.name = *name, .environment = environment(table, "env"), .optional = optional};
    require_file(*table.get("path"), beside_file(*path), driver);
    try {
      if (driver.problem.empty()) driver = driver_at(*name, beside_file(*path), driver.environment);
    } catch (const Error& problem) {
      if (!optional) fail(*table.get("name"), problem.what());
      driver.problem = problem.what();
    }
    driver.required = !optional;
    driver.optional = optional;
    driver.options = "--drivers " + shell_word(file_.string());
    driver.software_only = field<bool>(table, "software_only").value_or(false);
    if (const std::optional<std::string> library = field<std::string>(table, "gl_library")) {
      require_file(*table.get("gl_library"), beside_file(*library), driver);
      driver.access.gl_library = fs::absolute(beside_file(*library)).lexically_normal();
    }
    driver.access.translates_to_es = field<bool>(table, "translates_to_es").value_or(false);
    if (driver.access.translates_to_es && driver.access.gl_library.empty())
      fail(*table.get("translates_to_es"), "translates_to_es needs a gl_library");
    driver.server = {words(table, "server"), environment(table, "server_env")};
    if (!driver.server.command.empty() && !contains(join(driver.server.command, " "), kSocket))
      fail(*table.get("server"),
           format("the server's command has to say where to listen, with {}", kSocket));
    read_profiles(table, driver);
    read_platform(table, driver);
    return driver;
  }

  fs::path file_;
};

}  // namespace

std::vector<Driver> load_driver_file(const fs::path& file, WindowSystem window_system) {
  return Reader(file).drivers(window_system);
}

}  // namespace infolog
