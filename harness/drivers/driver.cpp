#include "harness/drivers/driver.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "harness/base/files.hpp"
#include "harness/base/json.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

constexpr size_t kVendorJsonLimit = size_t{1} << 20;

/// The usual expansions of the dynamic loader's $LIB, and the library folders of an install prefix.
constexpr const char* kLibraryFolders[] = {"lib/" INFOLOG_ARCHITECTURE, "lib64", "lib"};

fs::path with_lib_expanded(const std::string& library) {
  for (const std::string_view token : {"${LIB}", "$LIB"}) {
    const size_t at = library.find(token);
    if (at == std::string::npos) continue;
    for (const char* folder : kLibraryFolders) {
      fs::path expanded = std::string(library).replace(at, token.size(), folder);
      if (fs::exists(expanded)) return expanded;
    }
  }
  return library;
}

bool is_system_json(const fs::path& json) {
  return json.parent_path() == "/usr/share/glvnd/egl_vendor.d" ||
         json.parent_path() == "/etc/glvnd/egl_vendor.d";
}

/// Finds the library that a vendor JSON names without a path. Left to the dynamic loader, the JSON
/// of a locally built Mesa would load the system's Mesa.
fs::path find_near(const fs::path& json, const std::string& bare_name,
                   const Environment& environment) {
  const fs::path resolved = fs::canonical(json);
  if (is_system_json(resolved)) return bare_name;
  std::vector<fs::path> places;
  for (const fs::path& folder : {resolved.parent_path(), json.parent_path()}) {
    places.push_back(folder);
    const fs::path prefix = folder.parent_path().parent_path().parent_path();
    if (folder.filename() != "egl_vendor.d" || prefix == "/usr" || prefix == "/") continue;
    for (const char* libraries : kLibraryFolders) places.push_back(prefix / libraries);
  }
  // Only the driver's own LD_LIBRARY_PATH is searched. An inherited one may lead to another Mesa.
  if (const auto path = environment.find("LD_LIBRARY_PATH"); path != environment.end()) {
    for (const std::string_view folder : split(path->second, ':')) places.emplace_back(folder);
  }
  for (const fs::path& place : places) {
    if (!place.empty() && fs::exists(place / bare_name)) return place / bare_name;
  }
  if (is_system_json(json)) return bare_name;
  throw Error(
      "{} names {}, which is neither beside it nor in its prefix; the system's would be tested in "
      "its place, so give the library's own path",
      json.string(), bare_name);
}

std::string vendor_json(const Driver& driver) {
  return json::Value{{"file_format_version", "1.0.0"},
                     {"ICD", {{"library_path", driver.vendor_library}}}}
      .dump();
}

void check_name(const std::string& name) {
  const auto is_plain = [](char c) { return is_alphanumeric(c, "._-"); };
  if (name.empty() || name.size() > 60 || !std::ranges::all_of(name, is_plain)) {
    throw Error(
        "the driver name \"{}\" must be 1 to 60 letters, digits, dots, hyphens or underscores",
        name);
  }
}

}  // namespace

std::string library_named_in(const fs::path& json) {
  const std::string text = read_text(json, kVendorJsonLimit);
  try {
    const json::Value vendor = json::parse(text);
    const json::Value::json_pointer place("/ICD/library_path");
    if (!vendor.contains(place) || !vendor[place].is_string()) {
      throw Error("it has no ICD.library_path");
    }
    const fs::path library = vendor[place].get<std::string>();
    if (!library.has_parent_path()) return library;
    // As in glvnd, a relative path starts from where the file really is.
    return with_lib_expanded((fs::canonical(json).parent_path() / library).lexically_normal());
  } catch (const Error& problem) {
    throw Error("{} is not a glvnd vendor JSON: {}", json.string(), problem.what());
  }
}

void use_vendor_library(Driver& driver, const fs::path& library) {
  driver.vendor_library = library;
  driver.access.library.clear();
  if (!library.has_parent_path()) return;
  if (!fs::exists(library)) throw Error("{}: no such library", library.string());
  const fs::path folder = library.parent_path();
  const std::string rest = inherited_with(driver.environment)["LD_LIBRARY_PATH"];
  driver.environment["LD_LIBRARY_PATH"] = folder.string() + (rest.empty() ? "" : ':' + rest);
  if (fs::is_directory(folder / "dri")) {
    driver.environment.emplace("LIBGL_DRIVERS_PATH", folder / "dri");
  }
}

void use_glx(Driver& driver) {
  driver.access.window_system = WindowSystem::glx;
  // GLX has no software device to choose, so Mesa has to be told.
  if (driver.software_only) driver.environment.emplace("LIBGL_ALWAYS_SOFTWARE", "1");
  const fs::path egl = std::exchange(driver.vendor_library, "");
  std::string vendor;
  if (!RE2::PartialMatch(egl.filename().string(), R"(^libEGL_(\w+)\.so)", &vendor)) return;
  const fs::path glx = egl.parent_path() / format("libGLX_{}.so.0", vendor);
  if (egl.has_parent_path() && !fs::exists(glx))
    driver.problem =
        format("{} is not there, and the system's GLX would be tested in its place", glx.string());
  driver.environment["__GLX_VENDOR_LIBRARY_NAME"] = vendor;
}

std::string shim_of(const Driver& driver) {
  static const RE2 kShim(R"(([^/: ]*(?:drm_shim|stub_gpu)[^/: ]*)(?:$|[: ]))");
  std::string name;
  RE2::PartialMatch(inherited_with(driver.environment)["LD_PRELOAD"], kShim, &name);
  return name;
}

Driver driver_at(const std::string& name, const fs::path& path, const Environment& environment) {
  check_name(name);
  const fs::path file = fs::absolute(path).lexically_normal();
  if (!fs::is_regular_file(file)) {
    throw Error("{}: {}; the driver {} needs a vendor JSON or an EGL library", path.string(),
                fs::exists(file) ? "not a file" : "no such file", name);
  }
  Driver driver{.name = name,
                .named = true,
                .access = {.library = file},
                .environment = environment,
                .required = true};
  if (lower(file.extension().string()) == ".json") {
    const fs::path library = library_named_in(file);
    use_vendor_library(driver,
                       library.has_parent_path() ? library : find_near(file, library, environment));
  }
  return driver;
}

Environment worker_environment(const Driver& driver, const fs::path& folder) {
  fs::create_directories(folder);
  Environment environment = driver.environment;
  for (auto& [name, value] : environment)
    value = replaced(value, kSocket, socket_in(folder).string());
  for (const char* cache :
       {"XDG_CACHE_HOME", "MESA_SHADER_CACHE_DIR", "__GL_SHADER_DISK_CACHE_PATH"}) {
    environment[cache] = folder;
  }
  // Shader compilers allocate and free constantly, so keeping freed memory in huge pages makes a
  // run a sixth faster. The mmap threshold keeps softpipe's mostly untouched tile caches out of
  // those pages.
  if (std::getenv("GLIBC_TUNABLES") == nullptr) {
    environment.emplace("GLIBC_TUNABLES",
                        "glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1:glibc.malloc.mxfast=0:"
                        "glibc.malloc.tcache_count=60000:glibc.malloc.top_pad=4000000:"
                        "glibc.malloc.trim_threshold=100000000:glibc.malloc.mmap_threshold=262144");
  }
#ifdef INFOLOG_SANITIZE
  // AddressSanitizer must not report a driver's leaks or intercept its crashes.
  environment.emplace("ASAN_OPTIONS", "detect_leaks=0:handle_segv=0");
#endif
  if (!driver.vendor_library.empty()) {
    const fs::path file = folder / "vendor.json";
    if (!(std::ofstream(file) << vendor_json(driver) << std::flush)) {
      throw Error("cannot write {}: {}", file.string(), system_error());
    }
    environment["__EGL_VENDOR_LIBRARY_FILENAMES"] = file;
  }
  return environment;
}

std::string command_on(const Driver& driver, int device, std::string_view program) {
  constexpr std::string_view kSocketFile = "server.socket";
  Environment shown = recorded_environment(driver);
  std::vector<std::string> withheld;
  for (const auto& [name, value] : inherited_with(driver.environment)) {
    const bool is_own = driver.environment.contains(name);
    if (name == "LD_PRELOAD" && (is_own || !shim_of(driver).empty())) shown[name] = value;
    if (!is_own) continue;
    if (matches_any(
            {"LD_LIBRARY_PATH", "LIBGL_*", "VK_*", "EGL_PLATFORM", "__GLX_VENDOR_LIBRARY_NAME"},
            name))
      shown[name] = value;
    if (value == kSocket) shown[name] = kSocketFile;
    if (!shown.contains(name)) withheld.push_back(name);
  }
  std::string command;
  if (!driver.vendor_library.empty()) {
    command = format("echo {} >vendor.json && ", shell_word(vendor_json(driver)));
    shown["__EGL_VENDOR_LIBRARY_FILENAMES"] = "vendor.json";
  } else if (!driver.access.library.empty()) {
    shown["LD_PRELOAD"] = trim(format("{} {}", shown["LD_PRELOAD"], driver.access.library));
  }
  if (!driver.access.gl_library.empty()) shown["GL_LIBRARY"] = driver.access.gl_library;
  if (device > 0) shown["DEVICE"] = std::to_string(device);
  for (const auto& [name, value] : shown) command += format("{}={} ", name, shell_word(value));
  command += program;
  if (!driver.server.command.empty()) {
    command += "  # With this running:";
    for (const auto& [name, value] : driver.server.environment) {
      if (name == "LD_LIBRARY_PATH") command += format(" {}={}", name, shell_word(value));
    }
    for (const std::string& word : driver.server.command)
      command += ' ' + shell_word(replaced(word, kSocket, kSocketFile));
  }
  return withheld.empty() ? command
                          : command + "  # The driver also had these set: " + join(withheld, ", ");
}

Environment inherited_with(const Environment& changes) {
  Environment all = changes;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals != std::string_view::npos) {
      all.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  return all;
}

Environment recorded_environment(const Driver& driver) {
  // Results are shared, and a CI job's environment holds secrets: only these are ever stored.
  static const std::set<std::string_view> kSafeToRecord = {
      // clang-format off
      "MESA_GL_VERSION_OVERRIDE", "MESA_GLES_VERSION_OVERRIDE", "MESA_GLSL_VERSION_OVERRIDE",
      "MESA_EXTENSION_OVERRIDE", "MESA_EXTENSION_MAX_YEAR", "MESA_LOADER_DRIVER_OVERRIDE",
      "MESA_NO_ERROR", "MESA_DEBUG", "MESA_GLSL", "MESA_GLSL_CACHE_DISABLE",
      "MESA_SHADER_CACHE_DISABLE", "MESA_DISK_CACHE_SINGLE_FILE", "MESA_DISK_CACHE_MULTI_FILE",
      "MESA_DISK_CACHE_DATABASE", "mesa_glthread", "GALLIUM_DRIVER", "GALLIUM_THREAD",
      "LIBGL_ALWAYS_SOFTWARE", "LP_NUM_THREADS", "LP_DEBUG", "LP_PERF", "ZINK_DEBUG", "DRI_PRIME",
      "force_glsl_version", "force_glsl_extensions_warn", "force_gl_vendor", "force_gl_renderer",
      "allow_glsl_extension_directive_midshader", "allow_higher_compat_version",
      "__GL_SHADER_DISK_CACHE", "__GL_THREADED_OPTIMIZATIONS", "__GL_ExtensionStringVersion",
      "ANGLE_DEFAULT_PLATFORM", "ANGLE_FEATURE_OVERRIDES_ENABLED",
      "ANGLE_FEATURE_OVERRIDES_DISABLED", "INFOLOG_FAULT", "LIBGL_GL", "LIBGL_ES",
      // The chip that a shim stands in for.
      "AMDGPU_GPU_ID", "RADEON_GPU_ID", "NOUVEAU_CHIPSET", "FD_GPU_ID", "PAN_GPU_ID",
      "ETNA_SHIM_GPU", "INTEL_STUB_GPU_PLATFORM", "INTEL_STUB_GPU_DEVICE_ID",
      // clang-format on
  };
  Environment recorded = inherited_with(driver.environment);
  std::erase_if(recorded, [](const auto& entry) { return !kSafeToRecord.contains(entry.first); });
  return recorded;
}

}  // namespace infolog
