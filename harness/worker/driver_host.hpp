#pragma once

#include "harness/probe/probe.hpp"

namespace infolog {

/// Runs the case, sample or search trial of a job. cli/ supplies it, so harness/ needs no cases.
using JobRunner = Result (*)(const Job&, Probe&);

/// One driver loaded into this process, and the jobs run on it.
class DriverHost {
 public:
  DriverHost(Journal& journal, JobRunner run_job) : journal_(journal), run_job_(run_job) {}

  /// Answers any request but `run`. What the driver will not do comes back as a refusal.
  Response answer(const Request& request);
  /// Needs a target opened by `answer`.
  Response run(const Job& job);

 private:
  Platform& platform(const Access& access);
  Response open(const Request& request);
  Result result_of(const Job& job);

  Journal& journal_;
  JobRunner run_job_;
  std::unique_ptr<Platform> platform_;
  std::unique_ptr<gl::Session> session_;
  std::unordered_set<const char*> reported_rules_;
  std::unordered_map<std::string, uint64_t> times_run_;
};

}  // namespace infolog
