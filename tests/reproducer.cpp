#include "tests/reproducer.hpp"

#include <re2/re2.h>

#include "harness/base/text.hpp"
#include "reports/terminal/screen.hpp"

namespace infolog {
namespace {

struct Commands {
  std::string build;
  std::string run;
};

Commands commands_in(const Exit& repro) {
  Commands commands;
  if (!RE2::PartialMatch(repro.err, "(cc repro.c .*?) && (.*)", &commands.build, &commands.run))
    throw std::runtime_error("no reproducer: " + repro.err);
  return commands;
}

}  // namespace

Reproducer::Reproducer(const Sandbox& sandbox, const std::string& options,
                       const std::string& variables)
    : sandbox_(sandbox) {
  const Exit repro = sandbox.shell(format("{} infolog repro {}", variables, options));
  command_ = commands_in(repro).run;
  source = repro.out;
  sandbox.write("repro.c", source);
  const Exit build = sandbox.shell(commands_in(repro).build + " -Wall -Werror");
  EXPECT_EQ(build.status, 0) << build.err << source;
  const std::vector<std::string_view> lines = split_lines(source);
  EXPECT_LE(lines.size(), 120) << source;
  for (const std::string_view line : lines) EXPECT_LE(width_of(line), 100) << line;
}

Exit Reproducer::run(const std::string& variables) const {
  return sandbox_.shell("ulimit -c 0; " +
                        std::string(command_).insert(command_.find("./a.out"), variables + ' '));
}

Exit Reproducer::run_on(const std::string& driver_options) const {
  const Exit other = sandbox_.shell("infolog repro shader.state.failed " + driver_options);
  return sandbox_.shell("ulimit -c 0; " + commands_in(other).run);
}

}  // namespace infolog
