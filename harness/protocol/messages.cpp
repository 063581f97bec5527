#include "harness/protocol/messages.hpp"

#include "harness/results/results_schema.hpp"

namespace infolog {
namespace json {

template <>
struct Schema<Request::Action> {
  static constexpr std::array<std::string_view, 5> kNames = {"count", "describe", "open", "run",
                                                             "close"};
};

template <>
struct Schema<Recording> {
  static constexpr auto kNames = std::to_array<std::string_view>({"none", "calls", "replayable"});
};

template <>
struct Schema<WindowSystem> {
  static constexpr auto kNames = std::to_array<std::string_view>({"egl", "glx"});
};

template <>
struct Schema<Access> {
  static void visit(auto& access, auto field) {
    field("window_system", access.window_system);
    field("library", access.library);
    field("platform", access.platform);
    field("attributes", access.attributes);
    field("gl_library", access.gl_library);
    field("translates_to_es", access.translates_to_es);
  }
};

template <>
struct Schema<Job> {
  static void visit(auto& job, auto field) {
    field("id", job.id);
    field("sample", job.sample);
    field("script", job.script);
    field("trial", job.trial);
    field("recording", job.recording);
    field("left_out", job.left_out);
  }
};

template <>
struct Schema<Request> {
  static void visit(auto& request, auto field) {
    field("action", request.action, kRequired);
    field("access", request.access);
    field("device", request.device);
    field("profile", request.profile);
    field("jobs", request.jobs);
  }
};

template <>
struct Schema<DeviceFacts> {
  static void visit(auto& device, auto field) {
    field("name", device.name);
    field("identity", device.identity);
    field("software", device.software);
  }
};

template <>
struct Schema<Response> {
  static void visit(auto& response, auto field) {
    field("refusal", response.refusal);
    field("is_vendor_library", response.is_vendor_library);
    field("initialised", response.initialised);
    field("count", response.count);
    field("device", response.device);
    field("target", response.target);
    field("access", response.access);
    field("result", response.result);
    field("exercised", response.exercised);
  }
};

}  // namespace json

std::string encode(const Request& request) { return json::to_text(request); }
std::string encode(const Response& response) { return json::to_text(response); }

Request decode_request(std::string_view line) {
  Request request;
  json::read(json::parse(line), request, "the request");
  return request;
}

Response decode_response(std::string_view line) {
  Response response;
  json::read(json::parse(line), response, "the response");
  return response;
}

}  // namespace infolog
