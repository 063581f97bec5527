// Finding drivers and devices, and what goes wrong with them on GPU runners.
#include "harness/base/error.hpp"
#include "harness/drivers/driver_file.hpp"
#include "tests/reproducer.hpp"

namespace infolog {
namespace {

using testing::Field;

class Devices : public Sandbox {
 protected:
  infolog::Run run_on_devices(const std::string& devices,
                              const std::string& options = "--profile core") {
    return run(kFaulty + " --timeout 1 --case shader.size.exact " + options,
               "INFOLOG_LOCKS=$PWD INFOLOG_DEVICES=" + devices);
  }

  static std::vector<std::string> names_of(const infolog::Run& run) {
    std::vector<std::string> names;
    for (const Target& target : run.targets) {
      if (names.empty() || names.back() != target.device) names.push_back(target.device);
    }
    return names;
  }
};

TEST_F(Devices, BrokenOnesAreUnavailableAndHideNoOther) {
  const infolog::Run run = run_on_devices("no_init,hidden,hangs,no_permission,gpu_a");
  EXPECT_EQ(last.status, 2);
  EXPECT_EQ(run.not_done.size(), 2)
      << "a crash and a hang are the driver's faults; a refusal is not";
  EXPECT_THAT(names_of(run), ElementsAre("faulty-pretend-gpu-a"));
  const auto reason = [](const char* part) { return Field(&Unavailable::reason, HasSubstr(part)); };
  EXPECT_THAT(
      run.unavailable,
      ElementsAre(reason("eglInitialize failed"), reason("SIGSEGV in eglQueryDeviceStringEXT"),
                  reason("hung in eglInitialize"), reason("no permission to open")));
}

TEST_F(Devices, OneGpuListedTwiceRunsOnceAndNeverTwiceAtATime) {
  const infolog::Run run =
      run_on_devices("gpu_a,gpu_b,gpu_a,software", "--jobs 8 --profile compat --profile core");
  EXPECT_THAT(names_of(run),
              ElementsAre("faulty-pretend-gpu-a", "faulty-pretend-gpu-b", "faulty-llvmpipe"));
  EXPECT_THAT(run.unavailable, IsEmpty());
  EXPECT_FALSE(run.targets.front().software);
  EXPECT_TRUE(run.targets.back().software);
}

TEST_F(Devices, OddOnesStillRun) {
  for (const char* odd : {"null_strings", "no_pbuffer", "none", "no_query", "egl_1_5"}) {
    EXPECT_EQ(run_on_devices(odd).targets.at(0).results.at(0).verdict, Verdict::pass) << odd;
  }
  EXPECT_EQ(run_on_devices("none").targets.at(0).platform, "default display");
}

TEST_F(Devices, APureEgl15GivesDebugContexts) {
  EXPECT_EQ(
      result_of(run_on_devices("egl_1_5", "--profile core --case shader.mode.debug").targets.at(0),
                "shader.mode.debug")
          .verdict,
      Verdict::pass);
}

TEST_F(Devices, AnEgl14TakesCoreFunctionsFromTheLibraryBesideIt) {
  if (!has("llvmpipe", "es")) GTEST_SKIP() << "this Mesa has no OpenGL ES";
  // Builds a libGLESv2 that forwards to the functions that eglGetProcAddress hides.
  std::string source = "void *faulty_gl_function(const char *);\n";
  for (const char* name :
       {"GetString", "GetStringi", "GetIntegerv", "GetError", "CreateShader", "ShaderSource",
        "CompileShader", "GetShaderiv", "GetShaderInfoLog", "DeleteShader"}) {
    source += format(
        "long gl{0}(long a, long b, long c, long d) {{ return ((long (*)(long, long, long, "
        "long))faulty_gl_function(\"gl{0}\"))(a, b, c, d); }}\n",
        name);
  }
  write("client.c", source);
  ASSERT_EQ(shell("ln -s " FAULTY_DRIVER
                  " libEGL.so && cc -shared -fPIC client.c -o libGLESv2.so.2 " FAULTY_DRIVER)
                .status,
            0);
  EXPECT_EQ(
      run("--driver old=libEGL.so --profile es --case shader.size.exact", "INFOLOG_DEVICES=egl_1_4")
          .targets.at(0)
          .results.at(0)
          .verdict,
      Verdict::pass);
}

TEST_F(Devices, Es3IsAskedOfAConfigForEs3) {
  if (!has("llvmpipe", "es")) GTEST_SKIP() << "this Mesa has no OpenGL ES";
  EXPECT_THAT(run_on_devices("strict_configs", "--profile es").targets.at(0).version,
              testing::StartsWith("OpenGL ES 3"));
}

TEST_F(Devices, TheVendorSatisfiesARequirement) {
  run_on_devices("tesla,software", "--profile core --device 'NVIDIA*' --require 'NVIDIA*'");
  EXPECT_EQ(last.status, 0);
}

TEST_F(Devices, AVendorJsonIsReadAsGlvndReadsIt) {
  write("real/lib/libEGL_x.so", "");
  write("real/json/near.json", R"({"ICD": {"library_path": "../lib/libEGL_x.so"}})");
  write("token.json",
        format(R"({{"ICD": {{"library_path": "{}/$LIB/libEGL_x.so"}}}})", path("real").string()));
  std::filesystem::create_symlink(path("real/json/near.json"), path("link.json"));
  for (const char* json : {"link.json", "token.json"})
    EXPECT_EQ(driver_at("x", path(json)).vendor_library, path("real/lib/libEGL_x.so")) << json;
}

TEST_F(Devices, AForwardedDisplayChangesNothing) {
  EXPECT_EQ(run("--driver llvmpipe --profile core --case shader.size.exact",
                "DISPLAY=:987 EGL_PLATFORM=x11")
                .targets.at(0)
                .platform,
            "EGL device");
}

TEST_F(Devices, ASoftwareFallbackDoesNotPassForTheGpu) {
  run_on_devices("no_init,software", "--require 'Pretend*'");
  EXPECT_EQ(last.status, 2);
  EXPECT_THAT(last.err, HasSubstr("the required renderer Pretend* is not among those tested"));
  run_on_devices("gpu_a,software", "--require 'Pretend*'");
  EXPECT_EQ(last.status, 0);
}

TEST_F(Devices, NvidiaLibrariesWithoutTheirJsonAreNamed) {
  write("lib/libEGL_nvidia.so.0", "");
  const Exit exit = shell(
      "LD_LIBRARY_PATH=$PWD/lib __EGL_VENDOR_LIBRARY_FILENAMES= infolog devices | tr -s '\\n ' ' "
      "'");
  EXPECT_THAT(exit.out,
              HasSubstr("libEGL_nvidia.so.0 is installed, but no glvnd vendor JSON names it"));
}

TEST_F(Devices, NvidiaWithoutItsKernelModuleSaysSo) {
  if (std::filesystem::exists("/dev/nvidiactl")) GTEST_SKIP() << "this machine has that module";
  write("libEGL_nvidia.so.0", "");
  write("nvidia.json", R"({"ICD": {"library_path": "./libEGL_nvidia.so.0"}})");
  EXPECT_THAT(shell("infolog devices --driver gpu=nvidia.json").err,
              HasSubstr("the GPU or its kernel module is missing"));
}

TEST_F(Devices, AShimIsNoGpu) {
  ASSERT_EQ(shell("echo 'int stand_in;' | cc -shared -x c - -o libx_noop_drm_shim.so").status, 0);
  const std::string options = kFaulty + " --profile core --case shader.size.exact";
  const std::string variables =
      "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD=$PWD/libx_noop_drm_shim.so "
      "RADEON_GPU_ID=R300 INFOLOG_DEVICES=gpu_a,software";
  const infolog::Run run = this->run(options, variables);
  ASSERT_EQ(run.targets.size(), 1);
  EXPECT_EQ(run.targets[0].shim, "libx_noop_drm_shim.so");
  EXPECT_EQ(run.targets[0].environment.at("RADEON_GPU_ID"), "R300");
  EXPECT_THAT(last.out, HasSubstr("no GPU"));
  this->run(options + " --require 'Pretend*'", variables);
  EXPECT_EQ(last.status, 2);
  EXPECT_THAT(last.err, HasSubstr("on a shim with no GPU"));
}

TEST(DeviceNames, ARadeonIsNamedAfterItsChip) {
  for (const char* renderer : {"AMD Radeon Graphics (renoir, LLVM 15.0.6, DRM 3.49, 6.1.0)",
                               "AMD Radeon Graphics (radeonsi, renoir, ACO, DRM 3.49, 6.1.0)",
                               "AMD EPYC (radeonsi, renoir, LLVM 21.1.1, DRM 3.49, 6.1.0)"})
    EXPECT_EQ(renderer_name(renderer), "radeonsi-renoir");
  EXPECT_EQ(renderer_name("AMD CAICOS (DRM 2.50.0 / 6.1.0, LLVM 15.0.6)"), "amd-caicos");
}

TEST_F(Devices, GlFunctionsMayComeFromAnotherLibrary) {
  write("layer.c",
        "void *eglGetProcAddress(const char *);\n"
        "static int is_shader(unsigned name) { return 0; }\n"
        "void *glXGetProcAddress(const char *name) {\n"
        "  return __builtin_strcmp(name, \"glIsShader\") ? eglGetProcAddress(name) : "
        "is_shader;\n}\n");
  ASSERT_EQ(shell("cc -shared -fPIC layer.c -o layer.so -lEGL").status, 0);
  write("d.toml", "[[driver]]\nname = 'layer'\npath = '" FAULTY_DRIVER
                  "'\ngl_library = 'layer.so'\nprofiles = ['Core']\n");
  const infolog::Run run = this->run("--drivers d.toml --case shader.is_shader.live");
  ASSERT_EQ(run.targets.size(), 1);
  EXPECT_THAT(broken_rules(run.targets[0]), ElementsAre("is-shader.live"));
  const Reproducer program(*this, "shader.is_shader.live --drivers d.toml");
  EXPECT_EQ(program.run().status, 1);
  EXPECT_EQ(program.run("GL_LIBRARY=libGL.so.1").status, 0);
}

TEST_F(Devices, AServerLivesAsLongAsItsWorker) {
  write("server.c", R"(#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>
int main(int argc, char **argv) {
  struct sockaddr_un address = {AF_UNIX};
  int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  printf("server %d;", getpid());
  fflush(stdout);
  strcpy(address.sun_path, strchr(argv[1], '=') + 1);
  return bind(listener, (void *)&address, sizeof address) || listen(listener, 1) || pause();
})");
  ASSERT_EQ(shell("cc server.c -o server").status, 0);
  const std::string start = "[[driver]]\nname = 'a'\npath = '" FAULTY_DRIVER "'\n";
  write("d.toml", start + "server = ['./server', '--at={socket}']\n");
  const std::string printed =
      run("--drivers d.toml --profile core --case shader.size.exact").targets.at(0).output;
  EXPECT_EQ(last.status, 0);
  ASSERT_THAT(printed, testing::StartsWith("server "));
  EXPECT_FALSE(std::filesystem::exists(format("/proc/{}", std::stoi(printed.substr(7)))));
  write("d.toml", start + "server = ['false', '{socket}']\n");
  EXPECT_THAT(shell("infolog devices --drivers d.toml").err,
              HasSubstr("its server, false, did not open"));
}

TEST_F(Devices, WorkersCanRunUnderAWrapper) {
  run(kFaulty +
      " --profile core --case shader.errors.int_min_size --wrapper 'env "
      "INFOLOG_FAULT=int_min_accepted'");
  EXPECT_EQ(last.status, 1);
  EXPECT_THAT(shell("infolog devices --wrapper no-such-tool " + kFaulty).err,
              HasSubstr("cannot start no-such-tool"));
}

TEST_F(Devices, ANamedDriverThatDoesNotStartFailsTheJob) {
  write("junk.so", "junk");
  run("--driver llvmpipe --driver junk=junk.so --case shader.size.exact");
  EXPECT_EQ(last.status, 2);
  EXPECT_THAT(last.err, HasSubstr("the driver junk did not start: cannot load the library"));
}

TEST_F(Devices, ADriverFileIsReadAsWindowsSavesIt) {
  std::filesystem::create_directories(path("lib"));
  std::filesystem::create_symlink(FAULTY_DRIVER, path("lib/libEGL.so"));
  write("conf/d.toml",
        "\xEF\xBB\xBF\r\n[[driver]]\r\n name = \"mine\"  \r\npath = '../lib/libEGL.so'\r\n"
        "env = { INFOLOG_FAULT = \"int_min_accepted\", EXTRA = \"./a:b\" }\r\n\r\n"
        "[[driver]]\r\nname = \"absent\"\r\npath = \"nowhere.so\"\r\noptional = true");
  EXPECT_EQ(load_driver_file(path("conf/d.toml")).at(0).environment.at("EXTRA"),
            path("conf/a").string() + ":b");
  const infolog::Run run =
      this->run("--drivers conf/d.toml --profile core --case shader.errors.int_min_size");
  EXPECT_EQ(last.status, 1);
  EXPECT_EQ(run.targets.at(0).id, "mine/core");
  EXPECT_EQ(run.unavailable.at(0).name, "absent");
}

TEST_F(Devices, AMistakeInADriverFileIsReportedWithItsLine) {
  const std::string start = "[[driver]]\nname = \"a\"\npath = \"" FAULTY_DRIVER "\"\n";
  const std::pair<std::string, const char*> files[] = {
      {"[[driver]]\nname = a\n", "d.toml:2: "},
      {"[[driver]]\nname = \"a\"\npath = \"gone.so\"\n", "d.toml:3: gone.so: no such file"},
      {"\n[[driver]]\nname = \"a\"\n", "d.toml:2: a driver needs a name and a path"},
      {"[driver]\nname = \"a\"\n", "d.toml:1: each driver starts with a line [[driver]]"},
      {start + "Env = {}\n", "d.toml:4: unknown key \"Env\""},
      {start + "env = { A = 1 }\n", "d.toml:4: A takes text in quotes"},
      {start + "platform = 1\nattributes = [1]\n", "d.toml:5: attributes takes pairs"},
      {start + "platform = 'wgl'\n", "d.toml:4: platform takes"},
      {start + "profiles = ['vulkan']\n", "d.toml:4: there is no profile vulkan"},
      {start + "gl_library = 'gone.so'\n", "d.toml:4: gone.so: no such file"},
      {start + "server = ['a']\n", "d.toml:4: the server's command has to say where to listen"},
  };
  for (const auto& [content, message] : files) {
    write("d.toml", content);
    const Exit exit = shell("infolog devices --drivers d.toml");
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace infolog
