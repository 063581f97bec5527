#include "harness/gl/dynamic_call.hpp"

#include <bit>
#include <unordered_map>

#include "harness/base/error.hpp"
#include "harness/gl/functions.hpp"
#include "harness/script/effects.hpp"

namespace infolog::gl {
namespace {

using Arguments = std::span<const int64_t>;
using Thunk = int64_t (*)(void*, Arguments);

template <class Parameter>
Parameter as(int64_t argument) {
  if constexpr (std::is_pointer_v<Parameter>) {
    return std::bit_cast<Parameter>(static_cast<intptr_t>(argument));
  } else {
    return static_cast<Parameter>(argument);
  }
}

template <class Result, class... Parameters>
Thunk thunk_for(const Function<Result(Parameters...)>& /*function*/) {
  return [](void* address, Arguments arguments) -> int64_t {
    if (arguments.size() != sizeof...(Parameters))
      throw Error("a call in the script has the wrong number of arguments");
    const auto call = [&]<size_t... I>(std::index_sequence<I...>) {
      return reinterpret_cast<Result (*)(Parameters...)>(address)(as<Parameters>(arguments[I])...);
    };
    if constexpr (std::is_integral_v<Result>) {
      return call(std::index_sequence_for<Parameters...>());
    } else {
      call(std::index_sequence_for<Parameters...>());
      return 0;
    }
  };
}

const std::pair<const std::string_view, Thunk>* find_declared(std::string_view name) {
#define INFOLOG_THUNK(function, ...) {(function).name, thunk_for(function)},
  static const std::unordered_map<std::string_view, Thunk> kThunks = {
      INFOLOG_GL_FUNCTIONS(INFOLOG_THUNK)};
#undef INFOLOG_THUNK
  auto found = kThunks.find(name);
  if (found == kThunks.end())
    found = kThunks.find(name.substr(0, name.size() - suffix_of(name).size()));
  return found == kThunks.end() ? nullptr : &*found;
}

}  // namespace

int64_t call_by_name(std::string_view name, void* address, Arguments arguments) {
  if (name == LoseContextCHROMIUM.name) return thunk_for(LoseContextCHROMIUM)(address, arguments);
  const auto* declared = find_declared(name);
  if (declared == nullptr) throw Error("the script calls {}, which the suite does not know", name);
  return declared->second(address, arguments);
}

std::string_view declared_name(std::string_view name) {
  const auto* declared = find_declared(name);
  return declared == nullptr ? "" : declared->first;
}

}  // namespace infolog::gl
