#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "records/file_facts.h"

namespace shoebox {

/// No zone is further from UTC.
inline constexpr std::chrono::hours largest_utc_offset{14};

/// Midnight of that day, since 1970. Empty when there is no such day.
std::optional<std::chrono::seconds> clock_of_day(int year, int month, int day);

/// Since midnight. Empty when there is no such time.
std::optional<std::chrono::seconds> time_of_day(int hour, int minute, int second);

/// False before photography, and for what devices write when they do not know the date.
bool is_believable(std::chrono::seconds clock);

/// Reads "Z", "+02:00", "+0200" or "+02".
std::optional<std::chrono::minutes> parse_utc_offset(std::string_view text);

/// Reads a believable date as EXIF or ISO 8601 writes it, with or without a time and an offset.
/// The result is a local time or day.
std::optional<DateClaim> parse_date(std::string_view text, DateSource source);

}  // namespace shoebox
