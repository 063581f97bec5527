// Results end up in public bug reports, so they say nothing of who ran them or where.
#pragma once

#include "harness/results/results.hpp"

namespace infolog {

/// A name that differs from host to host and reveals none: "host-1f3a9c07".
std::string anonymous_machine_name();

/// `text` with the user's home folder written as $HOME.
std::string without_home(std::string_view text);
/// Like `without_home`, but adjusts quotes so that the shell still expands $HOME.
std::string command_without_home(std::string_view command);

/// Takes the home folder out of everything that a driver, a path or an error has put into the run.
void hide_home(Run& run);

}  // namespace infolog
