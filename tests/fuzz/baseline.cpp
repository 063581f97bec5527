#include "harness/baselines/baseline_file.hpp"

#include "harness/base/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  try {
    infolog::parse_fails({data, size}, "fails");
  } catch (const infolog::Error&) {
    // A refusal is a right answer; a crash or any other exception is not.
  }
  try {
    for (const infolog::CasePattern& pattern : infolog::parse_patterns({data, size}, "skips")) {
      static_cast<void>(pattern.matches("shader.errors.negative_size"));
    }
  } catch (const infolog::Error&) {
    // As above.
  }
  return 0;
}
