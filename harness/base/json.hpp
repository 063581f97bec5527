// Maps structs to JSON and back from one list of fields each: a Schema.
#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <optional>

#include "harness/base/error.hpp"
#include "harness/base/escape.hpp"

namespace infolog::json {

using Value = nlohmann::json;

/// Parses text of limited depth. Throws Error.
Value parse(std::string_view text);
/// A JSON string that holds any bytes.
void write(std::string& out, std::string_view bytes);

/// A required field is always written and must be present. Any other is left out when empty.
enum Presence { kOptional, kRequired };

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is_a<Template<Args...>, Template> = true;

/// Specialised with `visit(visitor, object)` for a struct, and with `kNames` for an enum.
template <class T>
struct Schema;

template <class T>
bool is_empty(const T& value) {
  if constexpr (requires { value.empty(); }) {
    return value.empty();
  } else if constexpr (is_a<T, std::optional>) {
    return !value.has_value();
  } else if constexpr (std::is_scalar_v<T>) {
    return value == T{};
  } else {
    return false;
  }
}

/// Appends directly to the text. Building a JSON tree first is ten times slower for a large matrix.
template <class T>
void write(std::string& out, const T& value, std::string_view gap) {
  [[maybe_unused]] const auto next = [&] {
    if (out.back() != '[' && out.back() != '{') out += ',';
  };
  [[maybe_unused]] const auto member = [&](std::string_view key, const auto& field) {
    next();
    write(out, key);
    out += ':';
    write(out, field, gap);
  };
  if constexpr (std::is_same_v<T, std::string>) {
    write(out, value);
  } else if constexpr (std::is_enum_v<T>) {
    write(out, Schema<T>::kNames[static_cast<size_t>(value)]);
  } else if constexpr (std::is_arithmetic_v<T>) {
    out += format("{}", value);
  } else if constexpr (is_a<T, std::optional>) {
    if (value) write(out, *value, gap);
  } else if constexpr (is_a<T, std::vector>) {
    out += '[';
    for (const auto& element : value) {
      next();
      if constexpr (std::is_aggregate_v<typename T::value_type>) out += gap;
      write(out, element, gap);
    }
    out += ']';
  } else {
    out += '{';
    if constexpr (is_a<T, std::map>) {
      for (const auto& [key, field] : value) member(key, field);
    } else {
      Schema<T>::visit(value, [&](const char* key, const auto& field, Presence presence = {}) {
        if (presence == kRequired || !is_empty(field)) member(key, field);
      });
    }
    out += '}';
  }
}

/// `gap` goes before each object in a list.
template <class T>
std::string to_text(const T& value, std::string_view gap = "") {
  std::string out;
  write(out, value, gap);
  return out += '\n';
}

template <class T>
void read(const Value& json, T& value, std::string_view key) {
  const auto require = [&](bool fits, std::string_view kind) {
    if (!fits) throw Error("\"{}\" has {} where {} belongs", key, json.type_name(), kind);
  };
  if constexpr (std::is_same_v<T, std::string>) {
    require(json.is_string(), "a string");
    value = from_utf8(json.get_ref<const std::string&>());
  } else if constexpr (std::is_enum_v<T>) {
    require(json.is_string(), "a string");
    const auto& name = json.get_ref<const std::string&>();
    const auto& names = Schema<T>::kNames;
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw Error("unknown {} \"{}\"", key, name.substr(0, 40));
    value = static_cast<T>(found - names.begin());
  } else if constexpr (std::is_same_v<T, bool>) {
    require(json.is_boolean(), "true or false");
    value = json.get<bool>();
  } else if constexpr (std::is_arithmetic_v<T>) {
    require(json.is_number_integer() && std::in_range<T>(json.get<int64_t>()), "an integer");
    value = json.get<T>();
  } else if constexpr (is_a<T, std::optional>) {
    read(json, value.emplace(), key);
  } else if constexpr (is_a<T, std::vector>) {
    require(json.is_array(), "a list");
    for (const Value& element : json) read(element, value.emplace_back(), key);
  } else if constexpr (is_a<T, std::map>) {
    require(json.is_object(), "an object");
    for (const auto& item : json.items()) read(item.value(), value[from_utf8(item.key())], key);
  } else {
    require(json.is_object(), "an object");
    Schema<T>::visit(value, [&](const char* name, auto&& field, Presence presence = {}) {
      if (const auto found = json.find(name); found != json.end()) {
        read(*found, field, name);
      } else if (presence == kRequired) {
        throw Error("\"{}\" is missing from {}", name, key);
      }
    });
  }
}

}  // namespace infolog::json
