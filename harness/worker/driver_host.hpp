#pragma once

#include <memory>

#include "harness/gl/session.hpp"
#include "harness/protocol/messages.hpp"

namespace infolog {

/// One driver loaded into this process, and the cases run on it.
class DriverHost {
 public:
  explicit DriverHost(Journal& journal) : journal_(journal) {}

  /// Answers any request but `run`. What the driver will not do comes back as a refusal.
  Response answer(const Request& request);
  /// Needs a target opened by `answer`.
  Result run(const Job& job);

 private:
  gl::Devices& devices(const Access& access);
  Response open(const Request& request);

  Journal& journal_;
  std::unique_ptr<gl::Library> library_;
  std::unique_ptr<gl::Devices> devices_;
  std::unique_ptr<gl::Session> session_;
};

}  // namespace infolog
