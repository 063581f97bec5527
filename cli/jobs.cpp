#include "cli/jobs.hpp"

#include "cases/catalog.hpp"
#include "cli/samples/compile_sample.hpp"

namespace infolog {

Result run_job(const Job& job, Probe& probe) {
  if (job.sample) return run_sample(probe, *job.sample);
  const Case* found = find_case(job.id);
  if (found == nullptr) return {.id = job.id, .reason = "there is no such case"};
  found->run(probe);
  return probe.finish();
}

}  // namespace infolog
