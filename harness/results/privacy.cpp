#include "harness/results/privacy.hpp"

#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

/// The home folder as the user spells it, and with its links resolved.
const std::vector<std::string>& home_spellings() {
  static const std::vector<std::string> spellings = [] {
    const char* given = std::getenv("HOME");
    std::error_code unreadable;
    const std::filesystem::path home = given == nullptr ? "" : given;
    std::vector<std::string> all = {(home / "").parent_path(),
                                    std::filesystem::canonical(home, unreadable)};
    std::erase_if(all, [](const std::string& it) { return it.size() < 2 || it[0] != '/'; });
    return all;
  }();
  return spellings;
}

/// `variable_after(text)` is what to write for the home folder after that much text.
std::string replace_home(std::string text, const auto& variable_after) {
  for (const std::string& home : home_spellings()) {
    for (size_t at = 0; (at = text.find(home, at)) != std::string::npos; ++at) {
      const bool is_inside_path = (at > 0 && is_alphanumeric(text[at - 1], "._-")) ||
                                  is_alphanumeric(text[at + home.size()], "_-");
      if (!is_inside_path)
        text.replace(at, home.size(), variable_after(std::string_view(text).substr(0, at)));
    }
  }
  return text;
}

bool ends_inside_quotes(std::string_view command) {
  bool inside = false;
  for (size_t i = 0; i < command.size(); ++i) {
    if (command[i] == '\\' && !inside) {
      ++i;
    } else if (command[i] == '\'') {
      inside = !inside;
    }
  }
  return inside;
}

void hide(std::string& text) { text = without_home(text); }

void hide(Result& result) {
  for (std::string* text : {&result.reason, &result.log, &result.calls}) hide(*text);
  for (Finding& finding : result.findings) {
    hide(finding.expected);
    hide(finding.observed);
  }
  for (Message& message : result.messages) hide(message.text);
  for (Result& stage : result.stages) hide(stage);
  for (Result& again : result.rerun) hide(again);
}

}  // namespace

std::string anonymous_machine_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  // The machine's secret id keeps anyone from trying likely host names against the hash.
  std::string salt;
  std::ifstream("/etc/machine-id") >> salt;
  return format("host-{:08x}", static_cast<uint32_t>(std::hash<std::string>{}(salt + host.data())));
}

std::string without_home(std::string_view text) {
  return replace_home(std::string(text), [](std::string_view) { return "$HOME"; });
}

std::string command_without_home(std::string_view command) {
  return replace_home(std::string(command), [](std::string_view before) {
    return ends_inside_quotes(before) ? R"('"$HOME"')" : "$HOME";
  });
}

void hide_home(Run& run) {
  for (Obstacle& obstacle : run.not_done) hide(obstacle.reason);
  for (std::string& notice : run.notices) hide(notice);
  for (Unavailable& device : run.unavailable) hide(device.reason);
  for (Target& target : run.targets) {
    target.options = command_without_home(target.options);
    target.variables = command_without_home(target.variables);
    for (auto& [name, value] : target.environment) hide(value);
    hide(target.teardown);
    hide(target.output);
    for (Result& result : target.results) hide(result);
    for (Result& sample : target.samples) hide(sample);
  }
}

}  // namespace infolog
