// Makes, builds and runs a reproducer as its reader would.
#pragma once

#include "tests/sandbox.hpp"

namespace infolog {

class Reproducer {
 public:
  /// Runs `infolog repro` with `variables` set, and expects a short program that builds cleanly.
  Reproducer(const Sandbox& sandbox, const std::string& options, const std::string& variables = "");

  /// Runs the program on the driver that it was made on, with the command that `repro` printed and
  /// these extra variables.
  [[nodiscard]] Exit run(const std::string& variables = "") const;
  /// Runs the program on the driver that these `repro` options select.
  [[nodiscard]] Exit run_on(const std::string& driver_options) const;

  std::string source;

 private:
  const Sandbox& sandbox_;
  std::string command_;
};

/// Whether the program ended as it does on a faulty driver: with 1, or by a signal.
inline bool shows_fault(const Exit& exit) { return exit.status == 1 || exit.status > 128; }

}  // namespace infolog
