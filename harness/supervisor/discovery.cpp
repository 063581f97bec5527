#include "harness/supervisor/discovery.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "harness/base/error.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/parallel.hpp"
#include "harness/base/text.hpp"
#include "harness/drivers/driver_file.hpp"
#include "harness/drivers/installed.hpp"

namespace infolog {
namespace {

std::vector<Driver> chosen_drivers(const Selection& selection) {
  std::vector<Driver> drivers;
  for (const std::string& text : selection.drivers) {
    const size_t equals = text.find('=');
    drivers.push_back(equals == std::string::npos
                          ? mesa_back_end(lower(text))
                          : driver_at(text.substr(0, equals), text.substr(equals + 1)));
    drivers.back().options = "--driver " + shell_word(text);
  }
  for (const std::string& file : selection.driver_files) {
    std::ranges::move(load_driver_file(file, selection.window_system), std::back_inserter(drivers));
  }
  if (drivers.empty()) drivers = installed_drivers(selection.window_system);

  // Mesa's back ends have fixed names, so those that --device excludes need not be started.
  const auto is_literal = [](const std::string& glob) {
    return glob.find_first_of("*?[ ") == std::string::npos;
  };
  if (!selection.devices.empty() && std::ranges::all_of(selection.devices, is_literal)) {
    std::erase_if(drivers, [&](const Driver& it) {
      return !it.required && !it.expected_renderer.empty() &&
             !matches_any(selection.devices, it.name);
    });
  }
  std::set<std::string> names;
  for (Driver& driver : drivers) {
    if (driver.named && !names.insert(lower(driver.name)).second) {
      throw Error("two drivers are named {}", driver.name);
    }
    driver.environment.insert(selection.environment.begin(), selection.environment.end());
    driver.wrapper = selection.wrapper;
    if (selection.window_system == WindowSystem::glx) {
      use_glx(driver);
      driver.options += " --platform glx";
    }
  }
  return drivers;
}

bool renders_in_software(const std::string& renderer) {
  return matches_any(
      {"*llvmpipe*", "*softpipe*", "*swiftshader*", "*lavapipe*", "*software*", "*swrast*"},
      renderer);
}

/// Finds out which devices of one driver start.
class Survey {
 public:
  Survey(Driver driver, const Selection& selection, const std::filesystem::path& scratch)
      : driver_(std::move(driver)),
        shim_(shim_of(driver_)),
        selection_(selection),
        scratch_(scratch) {}

  Discovery run() {
    int count = 0;
    attempt(driver_.name, [&] { count = count_devices(); });
    for (int index = 0; index < count; ++index) {
      Device device{.driver = driver_, .index = index};
      std::string label =
          is_one_device(count) ? driver_.name : format("{} device {}", driver_.name, index);
      attempt(label, [&] { try_device(device, label); });
    }
    for (Device& device : found_.devices) {
      const std::string renderer = renderer_name(device.first.renderer);

      device.name = !driver_.named         ? renderer
                    : is_one_device(count) ? driver_.name
                                           : driver_.name + '-' + renderer;
    }
    if (found_.devices.empty() && found_.unavailable.empty()) {
      found_.unavailable.push_back({driver_.name, wants_shim_only() ? "its shim gives no device"
                                                                    : "it has no software device"});
    }
    if (found_.devices.empty() && driver_.required) {
      found_.not_done = {{.reason = format("the driver {} did not start: {}", driver_.name,
                                           found_.unavailable.front().reason)}};
    }
    return std::move(found_);
  }

 private:
  /// A driver that was named together with a shim is there for the shim's device.
  [[nodiscard]] bool wants_shim_only() const {
    return driver_.named && !driver_.software_only && !shim_.empty();
  }
  [[nodiscard]] bool is_one_device(int count) const {
    return count == 1 || driver_.software_only || wants_shim_only();
  }
  [[nodiscard]] bool wants_profile(std::string_view profile) const {
    return selection_.has_profile(profile) && offers_profile(profile);
  }
  [[nodiscard]] bool offers_profile(std::string_view profile) const {
    return driver_.profiles.empty() || std::ranges::count(driver_.profiles, profile) > 0;
  }

  void attempt(const std::string& label, const std::function<void()>& step) {
    std::string reason;
    try {
      return step();
    } catch (const WorkerLost& lost) {
      reason = lost.what;
      // With --device, this one may be unwanted. If it was wanted, `keep_selected` says so.
      if (driver_.required || (!driver_.optional && selection_.devices.empty())) {
        found_.not_done.push_back({.reason = format("{} did not start: {}", label, reason)});
      }
    } catch (const Error& problem) {
      reason = problem.what();
    }
    const std::string_view printed = worker_ ? trim(worker_->output()) : "";
    if (!printed.empty()) {
      reason += format(" (it printed: {})", abridge(split_lines(printed).back(), 200));
    }
    found_.unavailable.push_back({label, reason + hint_for(driver_)});
    worker_.reset();
  }

  Response ask(Request request) {
    if (!worker_) worker_ = std::make_unique<WorkerProcess>(driver_, scratch_);
    return worker_->ask(std::move(request), selection_.start_limit());
  }

  int count_devices() {
    if (!driver_.problem.empty()) throw Error("{}", driver_.problem);
    Response response = ask({.action = Request::Action::count});
    if (response.is_vendor_library) {
      worker_.reset();
      use_vendor_library(driver_, std::string(driver_.access.library));
      response = ask({.action = Request::Action::count});
    }
    if (!response.refusal.empty()) throw Error("{}", response.refusal);
    return response.count;
  }

  void try_device(Device& device, std::string& label) {
    device.facts = ask({.action = Request::Action::describe, .device = device.index})
                       .device.value_or(DeviceFacts());
    const bool is_listed = driver_.access.window_system == WindowSystem::egl;
    if (is_listed && (device.facts.software ? wants_shim_only() : driver_.software_only)) return;
    if (!device.facts.name.empty() && label != driver_.name) {
      label += " (" + device.facts.name + ')';
    }
    // Two entries may turn out to be the same GPU, so GPUs are started one at a time.
    static std::mutex one_gpu_at_a_time;
    std::unique_lock lock(one_gpu_at_a_time, std::defer_lock);
    if (!device.facts.software) lock.lock();
    try {
      open_first_profile(device, label);
    } catch (const Error&) {
      if (!device.facts.software) worker_->kill();
      throw;
    }
    device.facts.software |= renders_in_software(device.first.renderer);
    if (!device.facts.software && !shim_.empty()) {
      device.shim = shim_;
      device.facts.software = true;
    }
    if (device.facts.software) device.worker = std::move(worker_);
    worker_.reset();
    found_.devices.push_back(std::move(device));
  }

  void open_first_profile(Device& device, const std::string& label) {
    std::vector<std::string> refusals;
    const auto opens = [&](std::string_view profile) {
      Response response = ask({.action = Request::Action::open,
                               .device = device.index,
                               .profile = std::string(profile)});
      if (response.target) {
        device.first = std::move(*response.target);
        device.driver.access.platform = response.access.value().platform;
        device.driver.access.attributes = response.access.value().attributes;
      } else if (std::ranges::count(refusals, response.refusal) == 0) {
        refusals.push_back(response.refusal);
      }
      return response.target.has_value();
    };
    for (const std::string_view profile : kProfiles) {
      if (wants_profile(profile) && (!device.profiles.empty() || opens(profile)))
        device.profiles.emplace_back(profile);
    }
    if (device.profiles.empty()) {
      const std::string reason =
          refusals.empty() ? "its driver file gives it only " + join(driver_.profiles, ", ")
                           : join(refusals, "; ");
      // Open an unselected profile to learn the device's name, and so find its baseline.
      const auto opens_other = [&](std::string_view it) {
        return !selection_.has_profile(it) && offers_profile(it) && opens(it);
      };
      if (std::ranges::none_of(kProfiles, opens_other)) throw Error("{}", reason);
      found_.unavailable.push_back({label, reason});
    }
    if (!contains(device.first.renderer, driver_.expected_renderer)) {
      throw Error("this Mesa has no {}: it started {} instead", driver_.expected_renderer,
                  device.first.renderer);
    }
  }

  Driver driver_;
  std::string shim_;
  const Selection& selection_;
  const std::filesystem::path& scratch_;
  std::unique_ptr<WorkerProcess> worker_;
  Discovery found_;
};

/// One GPU may be listed twice. Drivers that the user named are different on purpose.
bool is_same(const Device& one, const Device& other) {
  const auto is_named_by_user = [](const Device& it) {
    return it.driver.named && it.driver.expected_renderer.empty();
  };
  if ((is_named_by_user(one) || is_named_by_user(other)) && one.driver.name != other.driver.name)
    return false;
  const bool same_hardware =
      one.facts.identity == other.facts.identity &&
      (!one.facts.identity.empty() || (one.facts.software && other.facts.software));
  return same_hardware && one.first.renderer == other.first.renderer &&
         one.first.version == other.first.version;
}

void add_device(std::vector<Device>& devices, Device device) {
  if (std::ranges::any_of(devices, [&](const Device& it) { return is_same(it, device); })) return;
  const std::string name = device.name;
  for (int copy = 2; std::ranges::count(devices, device.name, &Device::name) > 0; ++copy) {
    device.name = format("{}-{}", name, copy);
  }
  devices.push_back(std::move(device));
}

/// NVIDIA's data-centre GPUs have no vendor in their renderer string: "Tesla T4".
bool renderer_matches(const std::string& glob, const Device& device) {
  const Target& first = device.first;
  return !device.profiles.empty() &&
         std::ranges::any_of(
             std::array{first.renderer, renderer_name(first.renderer), first.vendor},
             [&](const std::string& text) { return matches(glob, text); });
}

std::string listing_of(const std::vector<Device>& devices) {
  std::vector<std::string> names;
  names.reserve(devices.size());
  for (const Device& device : devices) {
    if (!device.profiles.empty())
      names.push_back(format("{} ({}{})", device.name, device.first.renderer,
                             device.shim.empty() ? "" : ", on a shim with no GPU"));
  }
  return names.empty() ? "there is none" : format("there is {}", fmt::join(names, ", "));
}

/// Applies --device. A pattern that matches no device name is tried on renderers and vendors.
void keep_selected(Discovery& found, const std::vector<std::string>& globs) {
  if (globs.empty() || found.devices.empty()) return;
  std::set<std::string> kept;
  for (const std::string& glob : globs) {
    const bool by_name = std::ranges::any_of(
        found.devices, [&](const Device& it) { return matches(glob, it.name); });
    size_t count = 0;
    for (const Device& device : found.devices) {
      if (by_name ? !matches(glob, device.name) : !renderer_matches(glob, device)) continue;
      kept.insert(device.name);
      count += device.profiles.empty() ? 0 : 1;
    }
    if (count == 0) {
      found.not_done.push_back({.reason = format("--device {} matches no device that starts; {}",
                                                 glob, listing_of(found.devices))});
    }
  }
  std::erase_if(found.devices, [&](const Device& it) { return !kept.contains(it.name); });
}

}  // namespace

Target Device::describe(Target opened) const {
  opened.device = name;
  opened.id = name + '/' + opened.profile;
  opened.software = facts.software;
  opened.shim = shim;
  opened.environment = recorded_environment(driver);
  for (const auto& [variable, value] : opened.environment) {
    if (!driver.environment.contains(variable)) {
      opened.variables += variable + '=' + shell_word(value) + ' ';
    }
  }
  const bool driver_says_it_all = name == driver.name && driver.options.starts_with("--driver ");
  opened.options = trim(format("{}{} --profile {}", driver.options,
                               driver_says_it_all ? "" : " --device " + name, opened.profile));
  return opened;
}

Discovery discover(const Selection& selection, const std::filesystem::path& scratch) {
  const std::vector<Driver> drivers = chosen_drivers(selection);
  std::vector<Discovery> surveys(drivers.size());
  in_parallel(drivers.size(), selection.jobs,
              [&](size_t i) { surveys[i] = Survey(drivers[i], selection, scratch).run(); });
  Discovery found;
  for (Discovery& survey : surveys) {
    for (Device& device : survey.devices) add_device(found.devices, std::move(device));
    std::ranges::move(survey.unavailable, std::back_inserter(found.unavailable));
    std::ranges::move(survey.not_done, std::back_inserter(found.not_done));
  }
  keep_selected(found, selection.devices);
  for (const std::string& glob : selection.required) {
    if (std::ranges::any_of(found.devices, [&](const Device& it) {
          return it.shim.empty() && renderer_matches(glob, it);
        })) {
      continue;
    }
    found.not_done.push_back(
        {.reason = format("the required renderer {} is not among those tested; {}", glob,
                          listing_of(found.devices))});
  }
  return found;
}

}  // namespace infolog
