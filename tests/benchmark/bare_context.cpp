// The yardstick: a process that opens a GL context on the software device, and no more. With an
// argument it also compiles files.
#define EGL_EGLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include <cstring>
#include <fstream>
#include <iostream>

#define EXTENSION(name) reinterpret_cast<decltype(&(name))>(eglGetProcAddress(#name))

namespace {

/// Compiles the fragment shaders named on standard input: the driver's share of `infolog shaders`.
void compile_listed_files() {
  const auto create = EXTENSION(glCreateShader);
  const auto set_source = EXTENSION(glShaderSource);
  const auto compile = EXTENSION(glCompileShader);
  const auto erase = EXTENSION(glDeleteShader);
  for (std::string name; std::getline(std::cin, name);) {
    std::string source;
    std::getline(std::ifstream(name), source, '\0');
    const char* text = source.c_str();
    const GLuint shader = create(GL_FRAGMENT_SHADER);
    set_source(shader, 1, &text, nullptr);
    compile(shader);
    erase(shader);
  }
}

}  // namespace

int main(int argc, char** /*argv*/) {
  EGLDeviceEXT devices[64];
  EGLint count = 0;
  EXTENSION(eglQueryDevicesEXT)(64, devices, &count);
  for (EGLint i = 0; i < count; ++i) {
    const char* extensions = EXTENSION(eglQueryDeviceStringEXT)(devices[i], EGL_EXTENSIONS);
    if (extensions == nullptr || std::strstr(extensions, "EGL_MESA_device_software") == nullptr) {
      continue;
    }
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr);
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, nullptr);
    if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) break;
    if (argc > 1) compile_listed_files();
    return 0;
  }
  return 1;
}
