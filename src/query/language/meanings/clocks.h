#pragma once

#include <optional>
#include <string>

#include "query/plan/when.h"

/// The actions that grammar files call for times of day. A clock time is a number of minutes since
/// midnight. One that returns nothing rejects the rule.
namespace shoebox::clocks {

std::optional<int> clock(int hour, int minute);

/// A time on a twelve-hour dial, placed in the "am", "pm", "noon" or "night".
std::optional<int> in_half(int time, const std::string& half);

/// Up to the same time on the next day, when `until` is not later than `from`.
std::optional<When> hours(int from, int until);

/// The same, where one end is on a twelve-hour dial and is as near to the other as it can be:
/// "11 to 2 pm".
std::optional<When> hours_up_to(int dial_time, int until);
std::optional<When> hours_on_from(int from, int dial_time);

/// The hour that starts at a full hour, or half an hour each side of any other time.
When at_clock(int time);

/// To the end of the day or, from the evening on, to the end of the night.
When after_clock(int time);
When before_clock(int time);

}  // namespace shoebox::clocks
