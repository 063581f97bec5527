#include "cli/shaders/mistakes.hpp"

#include "harness/base/embedded.hpp"
#include "harness/base/text.hpp"

namespace infolog {

std::span<const EmbeddedFile> mistake_files();

std::vector<Sample> common_mistakes() {
  std::vector<Sample> samples;
  for (const auto& [name, content] : mistake_files()) {
    const std::string_view stem = name.substr(0, name.find('.'));
    if (samples.empty() || samples.back().name != stem) {
      samples.push_back({.name = std::string(stem), .portable = true});
    }
    Sample& sample = samples.back();
    // Strip the `expect:` line, or a driver that quotes the source would seem to name the mistake.
    const size_t answer = std::min(content.rfind("// expect:"), content.size());
    sample.shaders.insert(sample.shaders.begin(), {name.ends_with(".vert") ? "vertex" : "fragment",
                                                   std::string(content.substr(0, answer))});
    for (const std::string_view word : split(trim(content.substr(answer)), ' ')) {
      if (word.starts_with("line=")) sample.line = std::stoi(std::string(word.substr(5)));
      if (word.starts_with("name=")) sample.identifier = word.substr(5);
    }
  }
  return samples;
}

}  // namespace infolog
