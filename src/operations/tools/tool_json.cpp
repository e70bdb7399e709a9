#include "operations/tools/tool_json.h"

#include <algorithm>
#include <cctype>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/counting.h"
#include "operations/limits.h"
#include "shoebox/error.h"

namespace shoebox::tools {
namespace {

using Json = nlohmann::json;

constexpr std::size_t longest_arguments = 256 * 1024;
constexpr int deepest_nesting = 32;

std::string name_of(const Parameter& parameter) {
  std::string name = parameter.name.substr(parameter.name.find_first_not_of('-'));
  for (char& letter : name) {
    letter = letter == '-' ? '_' : static_cast<char>(std::tolower(letter));
  }
  return name;
}

/// Empty when any text will do.
std::vector<std::string> choices_of(const Parameter& parameter) {
  std::vector<std::string> choices;
  std::istringstream words(parameter.value_name);
  for (std::string word; std::getline(words, word, '|');) {
    choices.push_back(word);
  }
  return choices.size() > 1 ? choices : std::vector<std::string>{};
}

JsonObject schema_of_value(const Parameter& parameter) {
  const auto of_type = [](std::string_view type) { return JsonObject().text("type", type); };
  if (parameter.value_name == "PHOTOS") {
    return JsonObject().objects("anyOf", {of_type("integer"), of_type("string")});
  }
  if (parameter.kind == ParameterKind::whole_number) {
    return of_type("integer");
  }
  if (parameter.kind == ParameterKind::flag) {
    return of_type("boolean");
  }
  const std::vector<std::string> choices = choices_of(parameter);
  return choices.empty() ? of_type("string") : of_type("string").texts("enum", choices);
}

/// Discarded when it is malformed. What nests too deep is left out.
Json parse(std::string_view text) {
  const auto is_shallow = [](int depth, Json::parse_event_t, Json&) {
    return depth <= deepest_nesting;
  };
  return Json::parse(text, is_shallow, false);
}

[[noreturn]] void reject(const Operation& operation, const std::string& mistake) {
  std::vector<std::string> names;
  names.reserve(operation.parameters.size());
  for (const Parameter& parameter : operation.parameters) {
    names.push_back(name_of(parameter) + (parameter.is_required ? " (required)" : ""));
  }
  throw Error(ErrorKind::bad_input,
              fmt::format("{}. {} takes: {}.", mistake, operation.name,
                          names.empty() ? "nothing" : fmt::to_string(fmt::join(names, ", "))));
}

std::string read_value(const Operation& operation, const Parameter& parameter, const Json& value) {
  constexpr std::size_t most_digits = 9;
  const std::string name = name_of(parameter);
  if (value.is_structured() || value.is_null()) {
    reject(operation, fmt::format("{} takes no {} there", name, value.type_name()));
  }
  std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  if (value.is_number_float() && text.ends_with(".0")) {
    text.resize(text.size() - 2);
  }
  if (parameter.kind == ParameterKind::whole_number &&
      (text.size() > most_digits || text.find_first_not_of("0123456789") != std::string::npos)) {
    reject(operation, name + " must be a whole number, such as 20");
  }
  if (parameter.kind == ParameterKind::flag && text != "true" && text != "false") {
    reject(operation, name + " must be true or false");
  }
  if (const auto choices = choices_of(parameter);
      !choices.empty() && std::ranges::count(choices, text) == 0) {
    reject(operation, fmt::format("{} must be among {}", name, fmt::join(choices, ", ")));
  }
  return text;
}

void read_argument(const Operation& operation, const Parameter& parameter, const Json& value,
                   Arguments& arguments) {
  if (value.is_null() || (value.is_array() && value.empty()) ||
      (value.is_string() && value.get_ref<const std::string&>().empty())) {
    return;
  }
  if (value.is_array() && value.size() > longest_list) {
    reject(operation, fmt::format("{} may list at most {}", name_of(parameter),
                                  counted(longest_list, "value")));
  }
  std::vector<std::string> values;
  if (value.is_array() && (parameter.kind == ParameterKind::texts || value.size() == 1)) {
    for (const Json& item : value) {
      values.push_back(read_value(operation, parameter, item));
    }
  } else {
    values.push_back(read_value(operation, parameter, value));
  }
  if (parameter.kind != ParameterKind::flag) {
    arguments.values[parameter.name] = std::move(values);
  } else if (values.front() == "true") {
    arguments.values[parameter.name] = {};
  }
}

std::string text_at(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

}  // namespace

std::string schema_of(const Operation& operation) {
  JsonObject properties;
  std::vector<std::string> required;
  for (const Parameter& parameter : operation.parameters) {
    JsonObject schema = schema_of_value(parameter);
    if (parameter.kind == ParameterKind::texts) {
      schema = JsonObject().text("type", "array").object("items", schema);
    }
    if (!parameter.help.empty()) {
      schema.text("description", parameter.help);
    }
    properties.object(name_of(parameter), schema);
    if (parameter.is_required) {
      required.push_back(name_of(parameter));
    }
  }
  return JsonObject()
      .text("type", "object")
      .object("properties", properties)
      .texts("required", required)
      .flag("additionalProperties", false)
      .line();
}

Arguments read_arguments(const Operation& operation, std::string_view json) {
  if (json.size() > longest_arguments) {
    reject(operation, "The arguments are too long; name a subset instead of listing its ids");
  }
  const Json given = parse(json.empty() ? "{}" : json);
  if (!given.is_object()) {
    reject(operation, "The arguments must be one JSON object");
  }
  Arguments arguments;
  for (auto field = given.begin(); field != given.end(); ++field) {
    // The paper's names for it.
    const bool is_within = field.key() == "search_within" || field.key() == "filter_within";
    const std::string name = is_within ? "within" : field.key();
    const auto parameter = std::ranges::find(operation.parameters, name, name_of);
    if (parameter == operation.parameters.end()) {
      reject(operation, fmt::format("There is no argument \"{:.40}\"", field.key()));
    }
    read_argument(operation, *parameter, field.value(), arguments);
  }
  for (const Parameter& parameter : operation.parameters) {
    if (parameter.is_required && !arguments.has(parameter.name)) {
      reject(operation, name_of(parameter) + " is missing");
    }
  }
  return arguments;
}

std::optional<std::vector<WebResult>> read_web_results(std::string_view json) {
  const Json reply = parse(json);
  const bool is_serper = reply.contains("organic");
  const auto list = reply.find(is_serper ? "organic" : "results");
  if (list == reply.end() || !list->is_array()) {
    return std::nullopt;
  }
  std::vector<WebResult> results;
  for (const Json& item : *list) {
    results.push_back({text_at(item, "title"), text_at(item, is_serper ? "link" : "url"),
                       text_at(item, is_serper ? "snippet" : "content")});
  }
  return results;
}

std::vector<EdgeText> read_edges(std::string_view json) {
  const Json graph = parse(json);
  std::vector<EdgeText> edges;
  for (const Json& edge : graph.at("edges")) {
    if (!text_at(edge.at("ends").back(), "node").starts_with("photo:")) {
      const std::string reason = text_at(edge, "reason");
      edges.push_back({text_at(edge, "sentence") + (reason.empty() ? "" : " ") + reason,
                       text_at(edge, "origin"),
                       edge.at("photos").get<std::vector<std::int64_t>>()});
    }
  }
  return edges;
}

}  // namespace shoebox::tools
