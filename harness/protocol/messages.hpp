// What the supervisor and a worker say to each other, one line of JSON a message.
#pragma once

#include <cstdint>

#include "harness/results/results.hpp"

namespace infolog {

/// A worker is started as: PROGRAM --infolog-worker SCRATCH_FOLDER SUPERVISOR_PID
inline constexpr std::string_view kWorkerFlag = "--infolog-worker";
inline constexpr int kChannelDescriptor = 3;
inline constexpr int kJournalDescriptor = 4;
/// A worker's exit status when it finds its channel gone.
inline constexpr int kChannelLost = 97;
inline constexpr size_t kMessageLimit = size_t{64} << 20;

enum class WindowSystem { egl, glx };

/// How to reach a driver, once its environment is set.
struct Access {
  WindowSystem window_system = WindowSystem::egl;
  std::string library;   ///< Empty for the system's.
  int64_t platform = 0;  ///< Of EGL. 0 lets the worker find the displays.
  std::vector<int64_t> attributes;
  std::string gl_library;  ///< If set, GL's functions come from here and not from `library`.
  /// `gl_library` translates to OpenGL ES, so its context is an ES one whatever the profile.
  bool translates_to_es = false;
};

/// A case by id, a sample to compile, a script to replay, or a trial of the search.
struct Job {
  std::string id;
  std::optional<Sample> sample;
  Script script;
  std::vector<int64_t> trial;  ///< In a form that only the search understands.
  Recording recording = Recording::calls;
  std::vector<std::string> left_out;  ///< Cases that this one includes, and has to do without.
};

struct Request {
  enum class Action { count, describe, open, run, close };
  Action action = Action::count;
  Access access;
  int device = 0;
  std::string profile;
  std::vector<Job> jobs;  ///< Each is answered with a response of its own.
};

/// What EGL says of a device before it is initialised.
struct DeviceFacts {
  std::string name;
  std::string identity;  ///< Equal for two listings of one GPU; empty if unknown.
  bool software = false;
};

struct Response {
  std::string refusal;
  bool is_vendor_library = false;
  bool initialised = false;  ///< With a refusal: the device starts, but not in that profile.
  int count = 0;
  std::optional<DeviceFacts> device;
  std::optional<Target> target;
  std::optional<Access> access;  ///< With a target: the platform that gave its display.
  std::optional<Result> result;
  std::vector<std::string>
      exercised;  ///< With a result: rules that this worker had not checked before.
};

std::string encode(const Request& request);
std::string encode(const Response& response);
/// Both throw Error on anything but a well-formed message.
Request decode_request(std::string_view line);
Response decode_response(std::string_view line);

}  // namespace infolog
