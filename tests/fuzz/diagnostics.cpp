#include "harness/results/diagnostics.hpp"

#include <cstdlib>

#include "harness/base/escape.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const std::string_view log(data, size);
  for (const infolog::Diagnostic& found : infolog::parse_diagnostics(log)) {
    if (found.line && found.line_offset >= size) std::abort();
  }
  if (infolog::from_utf8(infolog::to_utf8(log)) != log) std::abort();
  return 0;
}
