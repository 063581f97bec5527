#include "harness/drivers/installed.hpp"

#include <algorithm>

#include "harness/base/error.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

std::vector<fs::path> paths_in(const char* variable, std::string_view otherwise) {
  const char* value = std::getenv(variable);
  std::vector<fs::path> paths;
  for (const std::string_view part : split(value != nullptr ? value : otherwise, ':')) {
    if (!part.empty()) paths.emplace_back(part);
  }
  return paths;
}

std::vector<fs::path> files_like(const fs::path& folder, const std::string& glob) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (matches(glob, entry.path().filename())) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

/// The same search that glvnd makes.
std::vector<fs::path> vendor_files() {
  constexpr const char* kList = "__EGL_VENDOR_LIBRARY_FILENAMES";
  if (std::getenv(kList) != nullptr) return paths_in(kList, "");
  std::vector<fs::path> files;
  for (const fs::path& folder : paths_in("__EGL_VENDOR_LIBRARY_DIRS",
                                         "/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d")) {
    std::ranges::copy(files_like(folder, "*.json"), std::back_inserter(files));
  }
  return files;
}

std::vector<Driver> vendors() {
  std::vector<Driver> drivers;
  for (const fs::path& file : vendor_files()) {
    Driver& driver = drivers.emplace_back(Driver{.name = file.filename()});
    try {
      driver.vendor_library = library_named_in(file);
    } catch (const Error& problem) {
      driver.problem = problem.what();
    }
  }
  return drivers;
}

const Driver* vendor_with(const std::vector<Driver>& drivers, std::string_view library) {
  const auto found = std::ranges::find_if(
      drivers, [&](const Driver& it) { return contains(it.vendor_library, library); });
  return found == drivers.end() ? nullptr : &*found;
}

Driver back_end_of(const Driver* mesa, const std::string& name) {
  Driver driver{.name = name,
                .named = true,
                .environment = {{"GALLIUM_DRIVER", name}},
                .options = "--driver " + name,
                .software_only = true,
                .expected_renderer = name,
                .optional = true};
  if (mesa == nullptr) {
    driver.problem = "Mesa is not among the installed glvnd vendors";
    return driver;
  }
  driver.vendor_library = mesa->vendor_library;
  if (name != "zink") return driver;
  const std::vector<fs::path> lavapipe = files_like("/usr/share/vulkan/icd.d", "lvp_icd*.json");
  if (lavapipe.empty()) {
    driver.problem = "zink runs on lavapipe, which is not installed (Debian: mesa-vulkan-drivers)";
  }
  driver.environment["LIBGL_ALWAYS_SOFTWARE"] = "1";
  for (const char* variable : {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"}) {
    driver.environment[variable] =
        join(std::vector<std::string>(lavapipe.begin(), lavapipe.end()), ":");
  }
  return driver;
}

/// Container runtimes often mount NVIDIA's libraries without the glvnd vendor JSON that names them.
std::optional<Driver> nvidia_without_json() {
  std::vector<fs::path> folders = paths_in("LD_LIBRARY_PATH", "");
  folders.insert(folders.end(), {fs::path("/usr/lib") / INFOLOG_ARCHITECTURE, "/usr/lib64",
                                 "/usr/lib", "/usr/local/nvidia/lib64"});
  for (const fs::path& folder : folders) {
    const fs::path library = folder / "libEGL_nvidia.so.0";
    std::error_code unreadable;
    if (!fs::exists(library, unreadable)) continue;
    return Driver{.name = "nvidia",
                  .problem = format(
                      "{0} is installed, but no glvnd vendor JSON names it. In a container, set "
                      "NVIDIA_DRIVER_CAPABILITIES=all; or pass --driver nvidia={0}",
                      library.string())};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Driver> installed_drivers(WindowSystem window_system) {
  // The X server says which vendor's GLX it works with.
  if (window_system == WindowSystem::glx) return {{.name = "libGL.so.1"}};
  const std::vector<Driver> found = vendors();
  std::vector<Driver> drivers = found;
  // A system without glvnd has one vendor's own libEGL.
  if (found.empty()) drivers.push_back({.name = "libEGL.so.1"});
  if (const Driver* mesa = vendor_with(found, "libEGL_mesa")) {
    for (const char* name : {"softpipe", "zink"}) drivers.push_back(back_end_of(mesa, name));
  }
  if (vendor_with(found, "libEGL_nvidia") == nullptr) {
    if (std::optional<Driver> nvidia = nvidia_without_json()) drivers.push_back(std::move(*nvidia));
  }
  return drivers;
}

std::string hint_for(const Driver& driver) {
  const bool is_nvidia = contains(driver.vendor_library, "libEGL_nvidia");
  if (!is_nvidia || fs::exists("/dev/nvidiactl")) return "";
  return "; there is no /dev/nvidiactl, so the GPU or its kernel module is missing, or was not "
         "passed to this container";
}

Driver mesa_back_end(const std::string& name) {
  if (name != "llvmpipe" && name != "softpipe" && name != "zink") {
    throw Error("--driver takes NAME=PATH, llvmpipe, softpipe or zink, not \"{}\"", name);
  }
  Driver driver = back_end_of(vendor_with(vendors(), "libEGL_mesa"), name);
  driver.required = true;
  return driver;
}

}  // namespace infolog
