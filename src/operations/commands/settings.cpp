#include "operations/commands/settings.h"

#include <array>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "base/folders.h"
#include "base/settings_file.h"
#include "base/user_settings.h"
#include "base/web_address.h"
#include "shoebox/error.h"

namespace shoebox {
namespace {

std::string shown(const Setting& setting, const SettingValues& values) {
  const auto found = values.find(setting.name);
  if (found == values.end()) {
    return "";
  }
  return setting.kind == Setting::Kind::key ? "(hidden)" : found->second;
}

void add_setting(const Setting& setting, const SettingValues& values, std::string_view origin,
                 Reply& reply) {
  const std::string value = shown(setting, values);
  std::string line = fmt::format("{:<25} ", setting.name);
  line += value.empty() ? fmt::format("not set: {}", setting.help) : value;
  line += origin == "environment" ? fmt::format("  (from {})", setting.variable) : "";
  reply.add(JsonObject()
                .text("name", setting.name)
                .text_or_null("value", value)
                .text_or_null("origin", value.empty() ? "" : origin)
                .text("variable", setting.variable),
            {line});
}

/// What the settings in force let leave this computer.
void tell_what_is_sent(Reply& reply) {
  const EndpointSettings endpoint = load_user_settings().endpoint;
  if (endpoint.url.empty() || is_on_this_computer(endpoint.url)) {
    return;
  }
  reply.remark(fmt::format(
      "When you use the model, your words and the names, places, dates and text of the photos "
      "that it reads go to {}{}. {}",
      *host_of(endpoint.url), endpoint.url.starts_with("https") ? "" : ", unencrypted",
      endpoint.sends_pictures ? "So do the pictures that it looks at."
                              : "Pictures do not, unless you set endpoint.sends_pictures."));
}

Outcome show_settings(Workspace& /*workspace*/, const Arguments& /*arguments*/, Reply& reply) {
  const SettingValues values = settings_in_force();
  for (const Setting& setting : all_settings()) {
    add_setting(setting, values, environment_variable(setting.variable) ? "environment" : "file",
                reply);
  }
  reply.remark("The file is " + user_settings_file().native());
  tell_what_is_sent(reply);
  return Outcome::done;
}

/// Keeps a key out of the shell's history and the list of processes.
std::string read_key() {
  if (::isatty(STDIN_FILENO) != 0) {
    const char* typed = ::getpass("Key: ");
    return typed == nullptr ? "" : typed;
  }
  std::array<char, 8192> line{};
  return std::fgets(line.data(), line.size(), stdin) == nullptr ? "" : line.data();
}

void store(const Setting& setting, const std::string& value, Reply& reply) {
  const SettingValues before = read_settings_file();
  SettingValues values = before;
  change_value(values, setting, value);
  if (values != before) {
    write_settings_file(values);
  }
  add_setting(setting, values, "file", reply);
  for (const auto& [name, dropped] : before) {
    if (name != setting.name && !values.contains(name)) {
      reply.remark(fmt::format("{} is unset too, since it was for the old address.", name));
    }
  }
  if (environment_variable(setting.variable)) {
    reply.remark(fmt::format("{} is set, and overrides the file.", setting.variable));
  }
}

Outcome set_setting(Workspace& /*workspace*/, const Arguments& arguments, Reply& reply) {
  const Setting& setting = setting_named(*arguments.text("NAME"));
  std::optional<std::string> value = arguments.text("VALUE");
  if (!value && setting.kind != Setting::Kind::key) {
    throw Error(ErrorKind::bad_input,
                fmt::format("Give a value: shoebox settings set {} VALUE", setting.name));
  }
  const bool is_consent = setting.name == "endpoint.sends_pictures";
  if (is_consent && !read_settings_file().contains(setting.bound_to)) {
    throw Error(
        ErrorKind::bad_input,
        "This is agreed for one host. Name it first: shoebox settings set endpoint.url URL");
  }
  store(setting, checked_value(setting, value ? *value : read_key()), reply);
  if (is_consent || setting.name == "endpoint.url") {
    tell_what_is_sent(reply);
  }
  return Outcome::done;
}

Outcome unset_setting(Workspace& /*workspace*/, const Arguments& arguments, Reply& reply) {
  store(setting_named(*arguments.text("NAME")), "", reply);
  return Outcome::done;
}

}  // namespace

std::vector<Operation> settings_operations() {
  const Parameter name{.name = "NAME", .help = "As `settings` lists it", .is_required = true};
  return {
      {.name = "settings",
       .summary = "Show the settings: folders, serving, a language model, web search and map tiles",
       .run = show_settings,
       .offered = Offered::command_line_only},
      {.name = "settings set",
       .summary = "Change a setting, for every library",
       .parameters = {name, {.name = "VALUE", .help = "Leave a key out, and it is asked for"}},
       .effect = Effect::writes,
       .run = set_setting,
       .examples = {"shoebox settings set endpoint.url http://127.0.0.1:8080/v1",
                    "shoebox settings set endpoint.key"},
       .offered = Offered::command_line_only},
      {.name = "settings unset",
       .summary = "Put a setting back to its default",
       .parameters = {name},
       .effect = Effect::writes,
       .run = unset_setting,
       .examples = {"shoebox settings unset endpoint.url"},
       .offered = Offered::command_line_only},
  };
}

}  // namespace shoebox
