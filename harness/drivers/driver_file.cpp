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

  std::vector<Driver> drivers() {
    const toml::table document = parse();
    allow_only(document, {"installed", "driver"});
    std::vector<Driver> drivers;
    if (field<bool>(document, "installed").value_or(false)) drivers = installed_drivers();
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

  void read_environment(const toml::node& node, Driver& driver) const {
    if (!node.is_table()) {
      fail(node, "env takes a table, such as { GALLIUM_DRIVER = \"softpipe\" }");
    }
    for (const auto& [key, setting] : *node.as_table()) {
      if (key.empty() || contains(key.str(), "=")) fail(key, "this is no name for a variable");
      const auto text = value<std::string>(setting, key.str());
      std::vector<std::string> parts;
      for (const std::string_view part : split(text, ':')) {
        const bool is_relative = part.starts_with("./") || part.starts_with("../");
        parts.push_back(is_relative ? fs::absolute(beside_file(part)).string() : std::string(part));
      }
      driver.environment[std::string(key.str())] = join(parts, ":");
    }
  }

  void read_platform(const toml::table& table, Access& access) const {
    access.platform = field<int64_t>(table, "platform").value_or(0);
    const toml::node* list = table.get("attributes");
    if (list == nullptr) return;
    if (access.platform == 0) fail(*list, "attributes need a platform");
    if (!list->is_array() || list->as_array()->size() % 2 != 0) {
      fail(*list, "attributes takes pairs of a name and a value, in one list");
    }
    for (const toml::node& number : *list->as_array()) {
      access.attributes.push_back(value<int64_t>(number, "attributes"));
    }
  }

  [[nodiscard]] Driver driver(const toml::table& table) const {
    allow_only(table,
               {"name", "path", "env", "platform", "attributes", "optional", "software_only"});
    const std::optional<std::string> name = field<std::string>(table, "name");
    const std::optional<std::string> path = field<std::string>(table, "path");
    if (!name || !path) fail(table, "a driver needs a name and a path");
    const bool optional = field<bool>(table, "optional").value_or(false);
    Driver driver{.name = *name};
    if (const toml::node* environment = table.get("env")) read_environment(*environment, driver);
    try {
      driver = driver_at(*name, beside_file(*path), driver.environment);
    } catch (const Error& problem) {
      if (!optional) {
        fail(*table.get(fs::exists(beside_file(*path)) ? "name" : "path"), problem.what());
      }
      driver.problem = fs::exists(beside_file(*path))
                           ? problem.what()
                           : beside_file(*path).string() + " is not there";
    }
    driver.required = !optional;
    driver.optional = optional;
    driver.options = "--drivers " + shell_word(file_.string());
    driver.software_only = field<bool>(table, "software_only").value_or(false);
    read_platform(table, driver.access);
    return driver;
  }

  fs::path file_;
};

}  // namespace

std::vector<Driver> load_driver_file(const fs::path& file) { return Reader(file).drivers(); }

}  // namespace infolog
