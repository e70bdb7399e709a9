#include "base/user_settings.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/folders.h"
#include "base/settings_file.h"
#include "base/terminal_text.h"
#include "base/web_address.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

using Kind = Setting::Kind;

constexpr std::size_t longest_value = 4096;

constexpr std::array settings{
    Setting{"library.folder", "SHOEBOX_LIBRARY", Kind::folder, "Where the index lives"},
    Setting{"models.folder", "SHOEBOX_MODELS", Kind::folder, "Where to look for models first"},
    Setting{"serve.host", "SHOEBOX_SERVE_HOST", Kind::text,
            "The address to serve on; 0.0.0.0 lets in other devices that have the token"},
    Setting{"serve.port", "SHOEBOX_SERVE_PORT", Kind::number, "The port to serve on", 0, 65535},
    Setting{"endpoint.url", "SHOEBOX_ENDPOINT", Kind::address,
            "An OpenAI-compatible service, such as http://127.0.0.1:8080/v1"},
    Setting{"endpoint.model", "SHOEBOX_ENDPOINT_MODEL", Kind::text, "The model to ask it for"},
    Setting{.name = "endpoint.key",
            .variable = "SHOEBOX_ENDPOINT_KEY",
            .kind = Kind::key,
            .help = "Its API key",
            .bound_to = "endpoint.url"},
    Setting{.name = "endpoint.sends_pictures",
            .variable = "SHOEBOX_ENDPOINT_SENDS_PICTURES",
            .kind = Kind::flag,
            .help = "Whether pictures may go to it when it is on another computer",
            .bound_to = "endpoint.url"},
    Setting{"endpoint.context_tokens", "SHOEBOX_ENDPOINT_CONTEXT_TOKENS", Kind::number,
            "How many tokens the model can hold", 2048, 10'000'000},
    Setting{"endpoint.timeout_seconds", "SHOEBOX_ENDPOINT_TIMEOUT_SECONDS", Kind::number,
            "How long it may stay silent", 1, 3600},
    Setting{"web_search.service", "SHOEBOX_WEB_SEARCH_SERVICE", Kind::search_service,
            "serper or searxng, to let a model search the web"},
    Setting{"web_search.url", "SHOEBOX_WEB_SEARCH_URL", Kind::address,
            "The address of a SearXNG server"},
    Setting{.name = "web_search.key",
            .variable = "SHOEBOX_WEB_SEARCH_KEY",
            .kind = Kind::key,
            .help = "Serper's API key",
            .bound_to = "web_search.url"},
    Setting{"map.tiles", "SHOEBOX_MAP_TILES", Kind::address,
            "Map tiles, such as https://tiles.example/{z}/{x}/{y}.png"},
};

[[noreturn]] void refuse(const Setting& setting, std::string_view wanted) {
  throw Error(ErrorKind::bad_input, fmt::format("{} must be {}.", setting.name, wanted));
}

std::string checked_flag(const Setting& setting, std::string word) {
  std::ranges::transform(word, word.begin(), [](unsigned char letter) {
    return static_cast<char>(std::tolower(letter));
  });
  if (word == "true" || word == "yes" || word == "1") {
    return "true";
  }
  if (word == "false" || word == "no" || word == "0") {
    return "false";
  }
  refuse(setting, "true or false");
}

std::string checked_number(const Setting& setting, std::string_view digits) {
  int number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (error != std::errc() || end != digits.end() || number < setting.least ||
      number > setting.most) {
    refuse(setting, fmt::format("a whole number from {} to {}", setting.least, setting.most));
  }
  return std::to_string(number);
}

/// Tile servers are often written "https://{s}.tiles.example/".
bool is_address(std::string text) {
  if (const std::size_t shard = text.find("{s}"); shard != std::string::npos) {
    text.replace(shard, 3, "a");
  }
  return host_of(text).has_value();
}

std::optional<std::string> value_in_environment(const Setting& setting) {
  auto value = environment_variable(setting.variable);
  // As on the command line, a path may be relative, and may hold any bytes.
  if (!value || setting.kind == Kind::folder) {
    return value;
  }
  try {
    return checked_value(setting, *value);
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{} Change {}.", error.what(), setting.variable));
  }
}

}  // namespace

std::span<const Setting> all_settings() {
  return settings;
}

const Setting& setting_named(std::string_view name) {
  if (const auto* found = std::ranges::find(settings, name, &Setting::name);
      found != settings.end()) {
    return *found;
  }
  std::vector<std::string_view> names(settings.size());
  std::ranges::transform(settings, names.begin(), &Setting::name);
  // What follows "=" or a space may be a key.
  const std::string_view typed =
      name.substr(0, std::min(name.find_first_of("= "), std::size_t{32}));
  throw Error(ErrorKind::bad_input,
              fmt::format("There is no setting \"{}{}\". Give one of these names alone: {}.",
                          printable(typed), typed == name ? "" : "…", fmt::join(names, ", ")));
}

std::string checked_value(const Setting& setting, std::string_view value) {
  constexpr std::string_view spaces = " \t\r\n";
  value.remove_prefix(std::min(value.find_first_not_of(spaces), value.size()));
  std::string text(value.substr(0, value.find_last_not_of(spaces) + 1));
  if (text.empty() || text.size() > longest_value || printable(text) != text) {
    refuse(setting, fmt::format("one line of UTF-8, of 1 to {} bytes", longest_value));
  }
  if (setting.kind == Kind::address && !is_address(text)) {
    refuse(setting, "an address that starts with http:// or https://, with no user name in it");
  }
  if (setting.kind == Kind::search_service && text != "serper" && text != "searxng") {
    refuse(setting, "serper or searxng");
  }
  if (setting.kind == Kind::folder && !text.starts_with('/') && !text.starts_with("~/")) {
    refuse(setting, "a whole path, which starts with / or ~/");
  }
  if (setting.kind == Kind::flag) {
    return checked_flag(setting, text);
  }
  return setting.kind == Kind::number ? checked_number(setting, text) : text;
}

void change_value(SettingValues& values, const Setting& setting, const std::string& value) {
  const auto before = values.find(setting.name);
  if (before != values.end() && host_of(before->second) != host_of(value)) {
    for (const Setting& other : settings) {
      if (other.bound_to == setting.name) {
        values.erase(other.name);
      }
    }
  }
  if (value.empty()) {
    values.erase(setting.name);
  } else {
    values[setting.name] = value;
  }
}

SettingValues settings_in_force() {
  SettingValues values = read_settings_file();
  // An address comes before what is bound to it, so it drops only the file's values.
  for (const Setting& setting : settings) {
    if (const auto value = value_in_environment(setting)) {
      change_value(values, setting, *value);
    }
  }
  return values;
}

std::optional<std::string> setting_in_force(std::string_view name) {
  const Setting& setting = setting_named(name);
  if (auto value = value_in_environment(setting)) {
    return value;
  }
  SettingValues values = read_settings_file();
  if (!values.contains(setting.name)) {
    return std::nullopt;
  }
  const std::string& value = values[setting.name];
  const auto home = environment_variable("HOME");
  if (setting.kind != Kind::folder || !value.starts_with('~')) {
    return value;
  }
  if (!home) {
    refuse(setting, "a path that starts with /, since HOME is not set");
  }
  return *home + value.substr(1);
}

std::filesystem::path user_settings_file() {
  if (const auto chosen = environment_variable("SHOEBOX_SETTINGS")) {
    return *chosen;
  }
  const std::filesystem::path name = "shoebox/settings.toml";
  if (const auto xdg = environment_variable("XDG_CONFIG_HOME"); xdg && xdg->starts_with('/')) {
    return *xdg / name;
  }
  const auto home = environment_variable("HOME");
  return home ? *home / (".config" / name) : "/dev/null";
}

UserSettings load_user_settings() {
  SettingValues values = settings_in_force();
  const auto number = [&values](std::string_view name, int otherwise) {
    return values.contains(name) ? std::stoi(values[name]) : otherwise;
  };
  const EndpointSettings usual;
  return {
      .endpoint = {.url = values["endpoint.url"],
                   .model = values["endpoint.model"],
                   .key = values["endpoint.key"],
                   .sends_pictures = values["endpoint.sends_pictures"] == "true",
                   .context_tokens = number("endpoint.context_tokens", usual.context_tokens),
                   .timeout_seconds = number("endpoint.timeout_seconds", usual.timeout_seconds)},
      .web_search = {.service = values["web_search.service"],
                     .url = values["web_search.url"],
                     .key = values["web_search.key"]},
      .map_tiles = values["map.tiles"],
  };
}

}  // namespace shoebox
