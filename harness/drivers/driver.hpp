#pragma once

#include <filesystem>

#include "harness/protocol/messages.hpp"

namespace infolog {

using Environment = std::map<std::string, std::string>;

/// Stands for the path of a server's socket, in its command and in the driver's environment.
inline constexpr std::string_view kSocket = "{socket}";

/// A program that a driver talks to. Each worker gets one of its own.
struct Server {
  std::vector<std::string> command;
  Environment environment;
};

/// A GL implementation and the way to start it.
struct Driver {
  std::string name;
  /// Whether its devices take the driver's name. Otherwise they are named after their renderers.
  bool named = false;
  Access access;
  std::string vendor_library;  ///< If set, the one library that glvnd is to load.
  Environment environment;
  Server server;
  std::vector<std::string> wrapper;   ///< The command that its workers run under, if any.
  std::vector<std::string> profiles;  ///< If not empty, the only ones to try.
  std::string options;                ///< The command-line words that select it.
  bool software_only = false;         ///< Use only its software devices.
  /// Text that GL_RENDERER must contain, because Mesa silently falls back to another back end.
  std::string expected_renderer;
  bool required = false;  ///< The run is not done if it fails to start.
  bool optional = false;  ///< The run can be done even if it crashes while starting.
  std::string problem;    ///< If set, the reason why it cannot start.
};

/// A driver from a glvnd vendor JSON, a glvnd vendor library or a complete EGL library.
Driver driver_at(const std::string& name, const std::filesystem::path& path,
                 const Environment& environment = {});

/// Reaches the driver through glvnd, with the libraries beside it ahead of the system's.
void use_vendor_library(Driver& driver, const std::filesystem::path& library);

/// Reaches the same driver through GLX.
void use_glx(Driver& driver);

/// The name of the preloaded library that stands in for a GPU's kernel driver, or nothing.
std::string shim_of(const Driver& driver);

/// The library that a vendor JSON names. Throws Error.
std::string library_named_in(const std::filesystem::path& json);

/// What a worker's environment gets on top of ours. Creates `folder`, which holds its caches.
Environment worker_environment(const Driver& driver, const std::filesystem::path& folder);

inline std::filesystem::path socket_in(const std::filesystem::path& folder) {
  return folder / "socket";
}

/// The variables, inherited or the driver's own, that change how GL behaves and are safe to show.
Environment recorded_environment(const Driver& driver);

/// The shell command that runs `program`, which is linked with the system's libraries, on one
/// device of the driver. Variables whose values are private are left out, and named in a comment.
std::string command_on(const Driver& driver, int device, std::string_view program);

/// Our own environment with `changes` applied.
Environment inherited_with(const Environment& changes);

}  // namespace infolog
