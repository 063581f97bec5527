#include "harness/base/json.hpp"

#include <algorithm>

namespace infolog::json {
namespace {

constexpr int kDepthLimit = 32;

void check_depth(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\\') ++i;
    } else if (c == '[' || c == '{') {
      if (++depth > kDepthLimit) throw Error("nested more than {} levels deep", kDepthLimit);
    } else if (c == ']' || c == '}') {
      --depth;
    }
  }
}

}  // namespace

Value parse(std::string_view text) {
  check_depth(text);
  try {
    return Value::parse(text);
  } catch (const Value::exception& problem) {
    const std::string_view what = problem.what();
    throw Error("not valid JSON:{}", what.substr(what.find(' '), 200));
  }
}

void write(std::string& out, std::string_view bytes) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(bytes, is_plain)) {
    out.append(1, '"').append(bytes).append(1, '"');
  } else {
    out += Value(to_utf8(bytes)).dump();
  }
}

}  // namespace infolog::json
