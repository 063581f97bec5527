#include "cli/jobs.hpp"

#include "cases/catalog.hpp"
#include "cases/search/trial.hpp"
#include "cli/shaders/compile_sample.hpp"

namespace infolog {

Result run_job(const Job& job, Probe& probe) {
  if (job.sample) return run_sample(probe, *job.sample);
  if (!job.trial.empty()) {
    search::play_encoded(probe, job.trial);
    return probe.finish();
  }
  const Case* found = find_case(job.id);
  if (found == nullptr) return {.id = job.id, .reason = "there is no such case"};
  probe.left_out = job.left_out;
  found->run(probe);
  return probe.finish();
}

}  // namespace infolog
