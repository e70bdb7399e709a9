#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/counting.h"
#include "operations/limits.h"
#include "server/routes/route.h"

namespace shoebox::server {
namespace {

using Fields = std::vector<std::pair<std::string, std::string>>;

constexpr std::size_t largest_json = 4'000'000;
/// Commands take turns, so one that pores over megabytes of a name would hold up the rest.
constexpr std::size_t longest_value = 64'000;
constexpr std::size_t most_digits = 18;

Error mistake(std::string_view field, std::string_view problem) {
  return {ErrorKind::bad_input, fmt::format("\"{:.100}\" {}.", field, problem)};
}

void add_value(const std::string& name, const nlohmann::json& value, Fields& fields) {
  if (value.is_structured()) {
    throw mistake(name, "must be a text, a number, true, false, or a list of those");
  }
  if (!value.is_null()) {
    fields.emplace_back(name, value.is_string() ? value.get<std::string>() : value.dump());
  }
}

void add_body(const Request& request, Fields& fields) {
  // No other site's form can send this type.
  if (!request.header("content-type").starts_with(json_type)) {
    throw Refusal(415, "bad_input", "Send a JSON object, with Content-Type: application/json.");
  }
  const std::string text = request.read_body(largest_json);
  const auto body = nlohmann::json::parse(text.empty() ? "{}" : text, nullptr, false);
  if (!body.is_object()) {
    throw Error(ErrorKind::bad_input, "The body must be one JSON object, in UTF-8.");
  }
  for (const auto& [name, value] : body.items()) {
    if (!value.is_array()) {
      add_value(name, value, fields);
      continue;
    }
    if (value.size() > longest_list) {
      throw mistake(name, fmt::format("may list at most {}. Send the rest in another request",
                                      counted(longest_list, "value")));
    }
    for (const nlohmann::json& element : value) {
      add_value(name, element, fields);
    }
  }
}

void add_argument(const Parameter& parameter, const std::string& name, std::string value,
                  Arguments& arguments) {
  if (parameter.kind == ParameterKind::flag) {
    if (value.empty() || value == "true" || value == "1") {
      arguments.values[parameter.name];
    } else if (value != "false" && value != "0") {
      throw mistake(name, "must be true or false");
    }
    return;
  }
  if (parameter.kind != ParameterKind::texts && arguments.has(parameter.name)) {
    throw mistake(name, "takes one value");
  }
  if (parameter.kind == ParameterKind::whole_number &&
      (value.empty() || value.size() > most_digits ||
       value.find_first_not_of("0123456789") != std::string::npos)) {
    throw mistake(name, "must be a whole number, such as 20");
  }
  if (value.size() > longest_value) {
    throw mistake(name, fmt::format("may have at most {} kB", longest_value / 1000));
  }
  if (value.find('\0') != std::string::npos) {
    throw mistake(name, "may not hold a zero byte");
  }
  arguments.values[parameter.name].push_back(std::move(value));
}

}  // namespace

std::string field_name(const Parameter& parameter) {
  std::string name = parameter.name.substr(parameter.name.find_first_not_of('-'));
  std::ranges::transform(name, name.begin(), [](unsigned char letter) {
    return letter == '-' ? '_' : std::tolower(letter);
  });
  return name;
}

Arguments read_arguments(const Route& route, const Request& request) {
  Fields fields = request.query;
  if (request.method == "POST" && !route.takes_picture) {
    add_body(request, fields);
  }
  std::vector<std::string> names(route.parameters.size());
  std::ranges::transform(route.parameters, names.begin(), field_name);

  Arguments arguments;
  for (auto& [name, value] : fields) {
    const auto known = std::ranges::find(names, name);
    if (known == names.end()) {
      throw mistake(name, names.empty() ? "is not a parameter. This route takes none"
                                        : fmt::format("is not a parameter. This route takes {}",
                                                      fmt::join(names, ", ")));
    }
    add_argument(route.parameters[known - names.begin()], name, std::move(value), arguments);
  }
  for (const Parameter& parameter : route.parameters) {
    if (parameter.is_required && !arguments.has(parameter.name)) {
      throw mistake(field_name(parameter), "is required: " + parameter.help);
    }
  }
  return arguments;
}

}  // namespace shoebox::server
