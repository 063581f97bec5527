#include "harness/worker/driver_host.hpp"

#include <chrono>

#include "harness/probe/interpreter.hpp"

namespace infolog {

Platform& DriverHost::platform(const Access& access) {
  if (!platform_) platform_ = load_platform(access, journal_);
  return *platform_;
}

Response DriverHost::open(const Request& request) {
  std::unique_ptr<Display> display = platform(request.access).open(request.device);
  session_.reset();
  try {
    session_ = std::make_unique<gl::Session>(std::move(display), journal_, request.profile);
  } catch (const Error& problem) {
    return {.refusal = format("no {} context: {}", request.profile, problem.what()),
            .initialised = true};
  }
  const gl::Capabilities& context = session_->capabilities();
  return {.target = Target{.profile = context.profile,
                           .vendor = context.vendor,
                           .renderer = context.renderer,
                           .version = context.version_text,
                           .language = context.language_text,
                           .platform = session_->display().name()},
          .access = session_->display().access()};
}

Response DriverHost::answer(const Request& request) {
  try {
    switch (request.action) {
      case Request::Action::count: return {.count = platform(request.access).count()};
      case Request::Action::describe:
        return {.device = platform(request.access).describe(request.device)};
      case Request::Action::open: return open(request);
      default:
        if (session_) session_->terminate();
        session_.reset();
        return {};
    }
  } catch (const VendorLibrary&) {
    return {.refusal = "the library is a glvnd vendor library", .is_vendor_library = true};
  } catch (const std::exception& problem) {
    return {.refusal = problem.what()};
  }
}

Response DriverHost::run(const Job& job) {
  Response response{.result = result_of(job)};
  if (!session_ || session_->exercised.size() == reported_rules_.size()) return response;
  for (const char* rule : session_->exercised) {
    if (reported_rules_.insert(rule).second) response.exercised.emplace_back(rule);
  }
  return response;
}

Result DriverHost::result_of(const Job& job) {
  journal_.clear();
  if (!session_) return {.id = job.id, .reason = "no context is open"};
  if (job.script.empty()) {
    const auto start = std::chrono::steady_clock::now();
    const bool is_case = !job.sample && job.trial.empty();
    Probe probe(*session_, journal_, job.id, job.recording, is_case ? times_run_[job.id]++ : 0);
    Result result = run_job_(job, probe);
    if (is_case)
      result.microseconds =
          (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1);
    return result;
  }
  try {
    Result result = replay(job.script, *session_, journal_);
    result.id = job.id;
    result.script.clear();
    return result;
  } catch (const std::exception& problem) {
    return {.id = job.id, .reason = problem.what()};
  }
}

}  // namespace infolog
