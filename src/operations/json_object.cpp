#include "operations/json_object.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "base/utf8.h"

namespace shoebox {
namespace {

void append_quoted(std::string& json, std::string_view bytes) {
  const auto is_plain = [](char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
  };
  if (std::ranges::all_of(bytes, is_plain)) {
    json.append(1, '"').append(bytes).append(1, '"');
  } else {
    json += nlohmann::json(escape_invalid_utf8(bytes)).dump();
  }
}

std::string quoted(std::string_view bytes) {
  std::string json;
  append_quoted(json, bytes);
  return json;
}

std::string rounded(double value, int decimals) {
  const double scale = std::pow(10, decimals);
  return nlohmann::json(std::round(value * scale) / scale).dump();
}

template <typename Value, typename Write>
std::string array_of(const std::vector<Value>& values, Write write) {
  std::string json = "[";
  for (const Value& value : values) {
    json += json.size() > 1 ? "," : "";
    json += write(value);
  }
  return json + "]";
}

}  // namespace

JsonObject& JsonObject::text(std::string_view name, std::string_view value) {
  add(name, "");
  append_quoted(fields_, value);
  return *this;
}

JsonObject& JsonObject::text_or_null(std::string_view name, std::string_view value) {
  return value.empty() ? add(name, "null") : text(name, value);
}

JsonObject& JsonObject::texts(std::string_view name, const std::vector<std::string>& values) {
  return add(name, array_of(values, [](std::string_view value) { return quoted(value); }));
}

JsonObject& JsonObject::integer(std::string_view name, std::optional<std::int64_t> value) {
  return add(name, value ? std::to_string(*value) : "null");
}

JsonObject& JsonObject::integers(std::string_view name, const std::vector<std::int64_t>& values) {
  return add(name, array_of(values, [](std::int64_t value) { return std::to_string(value); }));
}

JsonObject& JsonObject::real(std::string_view name, std::optional<double> value, int decimals) {
  return add(name, value ? rounded(*value, decimals) : "null");
}

JsonObject& JsonObject::reals(std::string_view name, const std::vector<double>& values,
                              int decimals) {
  return add(name, array_of(values, [&](double value) { return rounded(value, decimals); }));
}

JsonObject& JsonObject::flag(std::string_view name, bool value) {
  return add(name, value ? "true" : "false");
}

JsonObject& JsonObject::object(std::string_view name, const JsonObject& value) {
  return add(name, value.line());
}

JsonObject& JsonObject::objects(std::string_view name, const std::vector<JsonObject>& values) {
  return add(name, array_of(values, [](const JsonObject& value) { return value.line(); }));
}

JsonObject& JsonObject::add(std::string_view name, std::string_view json) {
  fields_.append(fields_.empty() ? "" : ",");
  append_quoted(fields_, name);
  fields_.append(":").append(json);
  return *this;
}

}  // namespace shoebox
