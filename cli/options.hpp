#pragma once

#include "cli/shaders/assembler.hpp"
#include "harness/results/outcome.hpp"
#include "harness/supervisor/discovery.hpp"

namespace infolog {

struct Options;
using Command = ExitStatus (*)(const Options&);

struct Options {
  Command command = nullptr;
  Selection selection;
  std::vector<std::string> cases;
  std::vector<std::string> operands;
  std::string out;
  std::string baseline;
  std::string machine;
  Assembly assembly;
  std::vector<std::string> stages;
  std::vector<std::string> fail_on;
  std::optional<unsigned> shuffle;
  double seconds = 10;
  uint64_t steps = 0;
  std::optional<uint32_t> seed;
  std::string results = "infolog-results";
  bool out_is_given = false;
  bool any_release = false;
  bool flakes = false;
  bool links = false;
  bool report = false;
  bool in_process = false;
  bool verbose = false;
};

/// `arguments` leaves out the program's name. With no command in the result, help or the version
/// was printed. Throws Error for bad usage.
Options parse_options(std::vector<std::string> arguments);

}  // namespace infolog
