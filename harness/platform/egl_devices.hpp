#pragma once

#include "harness/platform/egl_library.hpp"
#include "harness/protocol/messages.hpp"

namespace infolog::gl {

struct Display {
  EGLDisplay handle = EGL_NO_DISPLAY;
  std::string platform;
  /// The same choice as a C expression, for a reproducer.
  std::string code;
  int version = 0;  ///< EGL's: 15 is 1.5.
};

/// The devices of one library. One that cannot enumerate has a single device.
class Devices {
 public:
  Devices(const Library& egl, Access access);

  [[nodiscard]] int count() const;
  [[nodiscard]] DeviceFacts describe(int index) const;
  /// An initialised display. Throws an Error with the reason.
  [[nodiscard]] Display open(int index) const;

 private:
  [[nodiscard]] const char* device_string(int index, const char* extension, EGLint name) const;
  [[nodiscard]] std::string node_of(int index) const;
  [[nodiscard]] bool has_client_extension(std::string_view name) const;
  [[nodiscard]] std::vector<Access> platforms_to_try() const;
  [[nodiscard]] Display on_platform(const Access& choice) const;
  [[nodiscard]] Display platform_display(const Access& choice, void* native,
                                         std::string_view native_code) const;

  const Library& egl_;
  Access access_;
  std::vector<EGLDeviceEXT> devices_;
};

}  // namespace infolog::gl
