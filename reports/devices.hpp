// The devices of a run, and short names for any set of its targets.
#pragma once

#include "harness/results/results.hpp"

namespace infolog {

/// One device on one machine: neighbouring targets that differ only in their profile.
struct DeviceColumn {
  std::string name;  ///< With its machine, if the run has several.
  std::vector<size_t> targets;
};

class Devices {
 public:
  explicit Devices(const Run& run);

  std::vector<DeviceColumn> columns;

  [[nodiscard]] size_t column_of(size_t target) const { return column_of_[target]; }
  /// These targets, which are in order, in few words. A device's name alone stands for all its
  /// profiles, on all its machines.
  [[nodiscard]] std::vector<std::string> names(const std::vector<size_t>& targets) const;

 private:
  const Run& run_;
  std::vector<size_t> column_of_;
  std::map<std::string_view, size_t> columns_per_device_;
};

/// "hardware", "software", or "no GPU" for a GPU's driver on a shim.
std::string_view kind_of(const Target& target);

}  // namespace infolog
