#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "query/plan/when.h"

namespace shoebox {

/// What stands between the brackets of `when(…)`: "2023-04, fri, 18:00..04:00".
std::string print_when(const When& when);

/// Adds one comma-separated part of that to `when`. Returns what is wrong with it, if anything.
std::optional<std::string> add_when_part(When& when, std::string_view part);

/// "18:05", on a dial that runs on past 24:00.
std::string print_clock(std::chrono::minutes time);

/// Reads YYYY-MM-DD.
std::optional<Day> parse_day(std::string_view text);

}  // namespace shoebox
