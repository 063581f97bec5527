#include "tests/reproducer.hpp"

#include "harness/base/text.hpp"

namespace infolog {
namespace {

std::string command_in(const Exit& repro) {
  constexpr std::string_view kBuild = "cc repro.c -lEGL && ";
  const size_t at = repro.err.find(kBuild);
  if (at == std::string::npos) throw std::runtime_error("no reproducer: " + repro.err);
  return std::string(split_lines(std::string_view(repro.err).substr(at + kBuild.size())).front());
}

size_t columns_of(std::string_view line) {
  return std::ranges::count_if(line, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

Reproducer::Reproducer(const Sandbox& sandbox, const std::string& options,
                       const std::string& variables)
    : sandbox_(sandbox) {
  const Exit repro = sandbox.shell(format("{} infolog repro {}", variables, options));
  command_ = command_in(repro);
  source = repro.out;
  sandbox.write("repro.c", source);
  const Exit build = sandbox.shell("cc -Wall -Werror repro.c -lEGL");
  EXPECT_EQ(build.status, 0) << build.err << source;
  const std::vector<std::string_view> lines = split_lines(source);
  EXPECT_LE(lines.size(), 120) << source;
  for (const std::string_view line : lines) EXPECT_LE(columns_of(line), 100) << line;
}

Exit Reproducer::run(const std::string& variables) const {
  return sandbox_.shell("ulimit -c 0; " +
                        std::string(command_).insert(command_.find("./a.out"), variables + ' '));
}

Exit Reproducer::run_on(const std::string& driver_options) const {
  const Exit other = sandbox_.shell("infolog repro shader.state.failed " + driver_options);
  return sandbox_.shell("ulimit -c 0; " + command_in(other));
}

}  // namespace infolog
