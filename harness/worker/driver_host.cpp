#include "harness/worker/driver_host.hpp"

#include "cases/catalog.hpp"
#include "cli/samples/compile_sample.hpp"

namespace infolog {

gl::Devices& DriverHost::devices(const Access& access) {
  if (!devices_) {
    library_ = std::make_unique<gl::Library>(access.library, journal_);
    devices_ = std::make_unique<gl::Devices>(*library_, access);
  }
  return *devices_;
}

Response DriverHost::open(const Request& request) {
  gl::Display display = devices(request.access).open(request.device);
  session_.reset();
  try {
    session_ = std::make_unique<gl::Session>(*library_, std::move(display), request.profile);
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
                           .platform = session_->display().platform}};
}

Response DriverHost::answer(const Request& request) {
  try {
    switch (request.action) {
      case Request::Action::count: return {.count = devices(request.access).count()};
      case Request::Action::describe:
        return {.device = devices(request.access).describe(request.device)};
      case Request::Action::open: return open(request);
      default:
        if (session_) session_->terminate();
        session_.reset();
        return {};
    }
  } catch (const gl::VendorLibrary&) {
    return {.refusal = "the library is a glvnd vendor library", .is_vendor_library = true};
  } catch (const std::exception& problem) {
    return {.refusal = problem.what()};
  }
}

Result DriverHost::run(const Job& job) {
  journal_.clear();
  if (!session_) return {.id = job.id, .reason = "no context is open"};
  Probe probe(*session_, journal_, job.id, job.as_program);
  if (job.sample) return run_sample(probe, *job.sample);
  const Case* found = find_case(job.id);
  if (found == nullptr) return {.id = job.id, .reason = "there is no such case"};
  found->run(probe);
  return probe.finish();
}

}  // namespace infolog
