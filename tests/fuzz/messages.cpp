#include "harness/protocol/messages.hpp"

#include <cstdlib>

#include "harness/base/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  infolog::Response response;
  try {
    response = infolog::decode_response({data, size});
  } catch (const infolog::Error&) {
    return 0;
  }
  const std::string line = infolog::encode(response);
  if (infolog::encode(infolog::decode_response(line)) != line) std::abort();
  return 0;
}
