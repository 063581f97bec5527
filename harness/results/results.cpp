#include "harness/results/results.hpp"

#include <re2/re2.h>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {

void Target::add_exercised(const std::vector<std::string>& rules) {
  for (const std::string& rule : rules) {
    const auto place = std::ranges::lower_bound(exercised, rule);
    if (place == exercised.end() || *place != rule) exercised.insert(place, rule);
  }
}

Place ShaderText::place_of(int line) const {
  auto origin = origins.upper_bound(line);
  if (origin == origins.begin()) return {"", line};
  --origin;
  return {origin->second.file, origin->second.line + line - origin->first};
}

std::string renderer_name(std::string_view renderer) {
  std::string plain = lower(renderer.substr(0, 256));
  // radeonsi's first words are a marketing name, which changes between releases. The chip's does
  // not.
  static const RE2 kRadeonChip(R"(\((?:radeonsi, )?([a-z]\w*), (?:llvm|aco|drm)\b)");
  if (std::string chip; RE2::PartialMatch(plain, kRadeonChip, &chip))
    return "radeonsi-" + slug(chip);
  plain = replaced(replaced(plain, "(r)", ""), "(tm)", "");
  // Newer releases of zink put their Vulkan version after the name.
  const size_t end = std::min(plain.find_first_of("(/,"), plain.find(" vulkan "));
  const std::string name = slug(plain.substr(0, std::min<size_t>(end, 60)));
  return name.empty() ? "device" : name;
}

std::string release_name(std::string_view version) {
  const std::vector<std::string_view> words = split(version, ' ');
  bool past_gl_version = false;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::vector<std::string_view> numbers = split(words[i], '.');
    if (numbers.size() < 2 || !is_digit(words[i][0])) continue;
    if (past_gl_version) {
      return format("{}-{}.{}", slug(words[i - 1]), slug(numbers[0]), slug(numbers[1]));
    }
    past_gl_version = true;
  }
  return "";
}

std::string rerun_command(const Target& target, std::string_view case_id) {
  // The rerun writes to another folder, so that it does not replace the results it was copied from.
  if (case_id.starts_with(kSearchPrefix) && !target.searched.empty()) {
    return format("{}infolog explore {} --seed {} --out infolog-rerun", target.variables,
                  target.options, target.searched.front().seed);
  }
  return format("{}infolog run {} --case {} --out infolog-rerun", target.variables, target.options,
                shell_word(case_id));
}

std::string repro_command(const Target& target, std::string_view case_id) {
  return format("{}infolog repro {} {} >repro.c", target.variables, target.options,
                shell_word(case_id));
}

std::string_view family_of(std::string_view case_id) {
  const std::vector<std::string_view> parts = split(case_id, '.');
  return parts.size() >= 3 ? parts[1] : parts[0];
}

}  // namespace infolog
