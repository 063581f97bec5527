// The devices of an EGL library, and the ways to get a display for one.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "harness/platform/egl/display.hpp"

namespace infolog::egl {
namespace {

constexpr int kMostDevices = 256;

// Values that the Khronos headers of Debian 12 lack.
constexpr EGLint kDeviceType = 0x3590;
constexpr EGLAttrib kDeviceTypeCpu = 0x3594;
constexpr int64_t kAnglePlatform = 0x3202;
constexpr int64_t kAngleType = 0x3203;
constexpr int64_t kAngleTypeVulkan = 0x3450;
constexpr int64_t kAngleDeviceType = 0x3209;
constexpr int64_t kAngleDeviceSwiftShader = 0x3487;
constexpr int64_t kAngleNativePlatform = 0x348F;

std::string platform_name(int64_t platform) {
  switch (platform) {
    case 0: return "default display";
    case EGL_PLATFORM_SURFACELESS_MESA: return "surfaceless";
    case EGL_PLATFORM_DEVICE_EXT: return "EGL device";
    case kAnglePlatform: return "ANGLE";
    default: return format("platform {:#x}", platform);
  }
}

class Devices : public Platform {
 public:
  Devices(const Access& access, Journal& journal);

  [[nodiscard]] int count() const override;
  [[nodiscard]] DeviceFacts describe(int index) const override;
  [[nodiscard]] std::unique_ptr<Display> open(int index) override;

 private:
  [[nodiscard]] const char* device_string(int index, const char* extension, EGLint name) const;
  [[nodiscard]] std::string node_of(int index) const;
  [[nodiscard]] bool has_client_extension(std::string_view name) const;
  [[nodiscard]] std::vector<Access> platforms_to_try() const;
  [[nodiscard]] EGLDisplay display_for(const Access& choice, void* native) const;

  Library egl_;
  Access access_;
  std::vector<EGLDeviceEXT> devices_;
};

Devices::Devices(const Access& access, Journal& journal)
    : egl_(access.library.empty() ? "libEGL.so.1" : access.library, journal), access_(access) {
  const bool enumerates = has_client_extension("EGL_EXT_device_base") ||
                          has_client_extension("EGL_EXT_device_enumeration");
  if (access_.platform != 0 || !enumerates || !has_client_extension("EGL_EXT_platform_device") ||
      egl_.address("eglQueryDevicesEXT") == nullptr) {
    return;
  }
  EGLint count = 0;
  devices_.resize(kMostDevices);
  if (EGL_CALL(egl_, eglQueryDevicesEXT)(kMostDevices, devices_.data(), &count) == EGL_FALSE) {
    count = 0;
  }
  devices_.resize(std::clamp(count, 0, kMostDevices));
}

int Devices::count() const { return std::max(1, static_cast<int>(devices_.size())); }

bool Devices::has_client_extension(std::string_view name) const {
  return has_extension_in(EGL_CALL(egl_, eglQueryString)(EGL_NO_DISPLAY, EGL_EXTENSIONS), name);
}

const char* Devices::device_string(int index, const char* extension, EGLint name) const {
  const auto query = EGL_CALL(egl_, eglQueryDeviceStringEXT);
  if (!has_extension_in(query(devices_.at(index), EGL_EXTENSIONS), extension)) return nullptr;
  return query(devices_.at(index), name);
}

std::string Devices::node_of(int index) const {
  const char* node =
      device_string(index, "EGL_EXT_device_drm_render_node", EGL_DRM_RENDER_NODE_FILE_EXT);
  if (node == nullptr) node = device_string(index, "EGL_EXT_device_drm", EGL_DRM_DEVICE_FILE_EXT);
  return node == nullptr ? "" : node;
}

DeviceFacts Devices::describe(int index) const {
  if (devices_.empty()) return {};
  const auto has = [&](const char* extension) {
    return device_string(index, extension, EGL_EXTENSIONS) != nullptr;
  };
  // Prefer the DRM node: two vendors that list one GPU agree on it, but maybe not on a UUID.
  DeviceFacts facts{.identity = node_of(index), .software = has("EGL_MESA_device_software")};
  if (const char* name = device_string(index, "EGL_EXT_device_query_name", EGL_RENDERER_EXT)) {
    facts.name = name;
  }
  if (facts.identity.empty() && has("EGL_EXT_device_persistent_id")) {
    std::array<unsigned char, 16> uuid{};
    EGLint size = 0;
    if (EGL_CALL(egl_, eglQueryDeviceBinaryEXT)(devices_[index], EGL_DEVICE_UUID_EXT, uuid.size(),
                                                uuid.data(), &size) != EGL_FALSE) {
      facts.identity = format("{:02x}", fmt::join(uuid, ""));
    }
  }
  if (has("EGL_EXT_device_type")) {
    EGLAttrib type = 0;
    EGL_CALL(egl_, eglQueryDeviceAttribEXT)(devices_[index], kDeviceType, &type);
    facts.software |= type == kDeviceTypeCpu;
  }
  return facts;
}

std::vector<Access> Devices::platforms_to_try() const {
  if (access_.platform != 0) return {access_};
  std::vector<Access> choices;
  if (has_client_extension("EGL_ANGLE_platform_angle")) {
    Access vulkan{.platform = kAnglePlatform,
                  .attributes = {kAngleType, kAngleTypeVulkan, kAngleNativePlatform,
                                 EGL_PLATFORM_SURFACELESS_MESA}};
    choices = {vulkan, vulkan};
    choices[0].attributes.insert(choices[0].attributes.end(),
                                 {kAngleDeviceType, kAngleDeviceSwiftShader});
  }
  if (has_client_extension("EGL_MESA_platform_surfaceless")) {
    choices.push_back({.platform = EGL_PLATFORM_SURFACELESS_MESA});
  }
  // The default display comes last, because it is the only choice that depends on $DISPLAY.
  choices.emplace_back();
  return choices;
}

EGLDisplay Devices::display_for(const Access& choice, void* native) const {
  if (choice.platform == 0) return EGL_CALL(egl_, eglGetDisplay)(EGL_DEFAULT_DISPLAY);
  std::vector<EGLAttrib> attributes(choice.attributes.begin(), choice.attributes.end());
  attributes.push_back(EGL_NONE);
  // EGL 1.5 has eglGetPlatformDisplay in core, and need not have eglGetPlatformDisplayEXT.
  if (!has_client_extension("EGL_EXT_platform_base") &&
      egl_.address("eglGetPlatformDisplay") != nullptr) {
    return EGL_CALL(egl_, eglGetPlatformDisplay)(choice.platform, native, attributes.data());
  }
  const std::vector<EGLint> narrow(attributes.begin(), attributes.end());
  return EGL_CALL(egl_, eglGetPlatformDisplayEXT)(choice.platform, native, narrow.data());
}

std::unique_ptr<Display> Devices::open(int index) {
  const bool is_listed = !devices_.empty();
  const std::string node = is_listed ? node_of(index) : "";
  std::vector<std::string> reasons;
  for (const Access& choice : is_listed ? std::vector<Access>{{.platform = EGL_PLATFORM_DEVICE_EXT}}
                                        : platforms_to_try()) {
    const std::string name = platform_name(choice.platform);
    EGLDisplay handle = display_for(choice, is_listed ? devices_.at(index) : nullptr);
    if (auto display = start_display(egl_, handle, name, is_listed ? Access() : choice))
      return display;
    reasons.push_back(format("{} ({})", egl_.last_failure(), name));
  }
  if (!node.empty() && ::access(node.c_str(), R_OK | W_OK) != 0) {
    reasons.push_back(errno == ENOENT ? node + " does not exist here"
                                      : "no permission to open " + node +
                                            " (add this user to the group that owns it)");
  }
  throw Error("{}", fmt::join(reasons, "; "));
}

}  // namespace

std::unique_ptr<Platform> load_platform(const Access& access, Journal& journal) {
  return std::make_unique<Devices>(access, journal);
}

}  // namespace infolog::egl
