// Finds the devices that match the user's options and that start.
#pragma once

#include <memory>

#include "harness/supervisor/worker_process.hpp"

namespace infolog {

struct Selection {
  std::vector<std::string> drivers;  ///< NAME=PATH, or one of Mesa's back ends.
  std::vector<std::string> driver_files;
  std::vector<std::string> devices;
  std::vector<std::string> profiles;
  std::vector<std::string> required;
  Environment environment;  ///< For every driver.
  WindowSystem window_system = WindowSystem::egl;
  std::vector<std::string> wrapper;  ///< The command that workers run under, if any.
  Seconds timeout{10};
  size_t jobs = 1;

  [[nodiscard]] bool has_profile(std::string_view profile) const {
    return profiles.empty() || std::ranges::count(profiles, profile) > 0;
  }
  /// A cold GPU takes far longer to start than to run a case.
  [[nodiscard]] Seconds start_limit() const { return std::max(3 * timeout, Seconds(3)); }
};

struct Device {
  Driver driver;
  int index = 0;
  std::string name;
  DeviceFacts facts;
  std::string shim;  ///< See Target::shim.
  /// The selected profiles that the device has not refused. `first` is the target opened in the
  /// first of them, or in an unselected profile if the list is empty.
  std::vector<std::string> profiles;
  Target first;
  /// The worker that opened `first`. It is kept for a software device, to save starting another.
  std::unique_ptr<WorkerProcess> worker;

  /// Completes a target that a worker reported with its id, environment and command-line options.
  [[nodiscard]] Target describe(Target opened) const;
};

struct Discovery {
  std::vector<Device> devices;
  std::vector<Unavailable> unavailable;
  /// Why the job cannot be done in full, although there may be devices to run.
  std::vector<Obstacle> not_done;
};

/// Throws Error for options that make no sense.
Discovery discover(const Selection& selection, const std::filesystem::path& scratch);

}  // namespace infolog
