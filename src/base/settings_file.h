#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// The settings one by one, as text, for showing and changing them. See user_settings.h.

namespace shoebox {

struct Setting {
  enum class Kind { text, address, key, flag, number, search_service, folder };
  /// Its table and its key in the file: "endpoint.url".
  std::string_view name;
  /// The environment variable that overrides it.
  const char* variable = "";
  Kind kind = Kind::text;
  std::string_view help;
  /// The bounds of a number.
  int least = 0;
  int most = 0;
  /// The address whose host it was given for. It does not carry over to another host.
  std::string_view bound_to;
};

std::span<const Setting> all_settings();

/// Throws `bad_input`, listing the names.
const Setting& setting_named(std::string_view name);

/// A value in its usual spelling. Throws `bad_input`, without repeating the value.
std::string checked_value(const Setting& setting, std::string_view value);

/// Checked values, by the settings' names.
using SettingValues = std::map<std::string_view, std::string>;

SettingValues read_settings_file();

/// Replaces the file with one that only its owner can read.
void write_settings_file(const SettingValues& values);

/// Changes one value, and drops those that were given for another host. Empty unsets it.
void change_value(SettingValues& values, const Setting& setting, const std::string& value);

/// The file's values, overridden by the environment.
SettingValues settings_in_force();

/// One setting that is bound to no other, with a folder's "~" spelled out. The file is read only
/// when the environment lacks it.
std::optional<std::string> setting_in_force(std::string_view name);

}  // namespace shoebox
