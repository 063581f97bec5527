#include "reports/devices.hpp"

#include <set>

#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {

Devices::Devices(const Run& run) : run_(run) {
  std::set<std::string_view> machines;
  for (const Target& target : run.targets) machines.insert(target.machine);
  for (size_t i = 0; i < run.targets.size(); ++i) {
    const Target& target = run.targets[i];
    if (i == 0 || target.column() != run.targets[i - 1].column() ||
        target.machine != run.targets[i - 1].machine) {
      const bool lacks_machine =
          machines.size() > 1 && !target.machine.empty() && !contains(target.column(), "@");
      columns.push_back(
          {format("{}{}", target.column(), lacks_machine ? '@' + slug(target.machine) : ""), {}});
      ++columns_per_device_[target.device];
    }
    columns.back().targets.push_back(i);
    column_of_.push_back(columns.size() - 1);
  }
}

std::vector<std::string> Devices::names(const std::vector<size_t>& targets) const {
  constexpr size_t kFewDevices = 3;
  if (targets.size() == run_.targets.size() && columns.size() > kFewDevices)
    return {"every driver"};
  std::map<size_t, std::vector<std::string_view>> profiles;
  for (const size_t target : targets)
    profiles[column_of(target)].emplace_back(run_.targets[target].profile);

  const auto device_of = [&](size_t column) -> std::string_view {
    return run_.targets[columns[column].targets.front()].device;
  };
  const auto suffix_of = [&](size_t column) {
    const std::vector<std::string_view>& own = profiles.at(column);
    return own.size() == columns[column].targets.size() ? "" : '/' + join(own, "+");
  };
  std::map<std::pair<std::string_view, std::string>, size_t> alike;
  for (const auto& [column, own] : profiles) ++alike[{device_of(column), suffix_of(column)}];

  std::vector<std::string> names;
  for (const auto& [column, own] : profiles) {
    const std::string_view device = device_of(column);
    const size_t machines = columns_per_device_.at(device);
    const bool is_everywhere = machines > 1 && alike[{device, suffix_of(column)}] == machines;
    std::string name =
        format("{}{}", is_everywhere ? device : columns[column].name, suffix_of(column));
    if (names.empty() || names.back() != name) names.push_back(std::move(name));
  }
  return names;
}

std::string_view kind_of(const Target& target) {
  if (!target.shim.empty()) return "no GPU";
  return target.software ? "software" : "hardware";
}

}  // namespace infolog
