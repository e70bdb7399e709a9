#pragma once

#include <optional>

#include "query/language/context.h"
#include "query/plan/when.h"

/// The actions that grammar files call to join times into ranges, and to take parts of them. What
/// names no year stays true of every year. One that returns nothing rejects the rule.
namespace shoebox::ranges {

/// From the start of one time to the end of another. Each end may leave its month or year to the
/// other: "18 to 20 May", "November to February 2022".
std::optional<When> range(const Match& match, const When& from, const When& to);

/// The `nth` of `count` equal parts, in whole months where the time divides into them.
std::optional<When> part(const Match& match, const When& whole, int nth, int count);

/// The `nth` run of `length` days in a time; -1 is the last.
std::optional<When> slice(const Match& match, const When& whole, int nth, int length);

/// A time with some days added at each end.
std::optional<When> widen(const Match& match, const When& time, int margin);

/// The season that runs over the New Year after `first_year`: "winter 2021/22".
std::optional<When> straddle(const When& season, int first_year, int second_year);

}  // namespace shoebox::ranges
