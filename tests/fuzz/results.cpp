// Any results file that opens must also merge and render.
#include "harness/base/error.hpp"
#include "harness/results/merge.hpp"
#include "harness/results/results_file.hpp"
#include "reports/formats.hpp"
#include "reports/terminal/terminal.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  infolog::Run run;
  try {
    run = infolog::parse_results({data, size});
  } catch (const infolog::Error&) {
    return 0;
  }
  const infolog::Run merged = infolog::merge({run, run});
  const infolog::Matrix matrix(merged);
  infolog::terminal_diff(infolog::diff(run, merged), {});
  infolog::terminal_matrix(matrix, {.has_colour = true, .is_verbose = true});
  for (const auto render :
       {infolog::html_report, infolog::junit_report, infolog::markdown_report}) {
    render(matrix);
  }
  return 0;
}
