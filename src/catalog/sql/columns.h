#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/sql/database.h"
#include "records/moment.h"

namespace shoebox::sql {

// A precision is stored by name, because its enumeration has no fixed numbers.

inline std::string_view name_of(TimePrecision precision) {
  if (precision == TimePrecision::second) {
    return "second";
  }
  return precision == TimePrecision::day ? "day" : "weak";
}

inline TimePrecision precision_named(std::string_view name) {
  if (name == "second") {
    return TimePrecision::second;
  }
  return name == "day" ? TimePrecision::day : TimePrecision::weak;
}

inline std::optional<double> latitude_of(const std::optional<Position>& position) {
  return position ? std::optional(position->latitude) : std::nullopt;
}

inline std::optional<double> longitude_of(const std::optional<Position>& position) {
  return position ? std::optional(position->longitude) : std::nullopt;
}

/// From two columns: latitude, longitude.
inline std::optional<Position> read_position(const Rows& rows, int first) {
  if (rows.is_null(first)) {
    return std::nullopt;
  }
  return Position{.latitude = rows.real(first), .longitude = rows.real(first + 1)};
}

constexpr int moment_width = 5;

/// From five columns: local_time, precision, utc_offset, latitude, longitude.
inline Moment read_moment(const Rows& rows, int first) {
  return {.local = std::chrono::local_seconds(std::chrono::seconds(rows.integer(first))),
          .precision = precision_named(rows.bytes(first + 1)),
          .utc_offset = rows.optional<std::chrono::minutes>(first + 2),
          .position = read_position(rows, first + 3)};
}

/// Each is followed by a zero byte.
inline std::string pack_list(const std::vector<std::string>& texts) {
  std::string packed;
  for (const std::string& text : texts) {
    packed.append(text.c_str()).push_back('\0');
  }
  return packed;
}

inline std::vector<std::string> unpack_list(std::string_view packed) {
  std::vector<std::string> texts;
  for (auto end = packed.find('\0'); end != std::string_view::npos; end = packed.find('\0')) {
    texts.emplace_back(packed.substr(0, end));
    packed.remove_prefix(end + 1);
  }
  return texts;
}

}  // namespace shoebox::sql
