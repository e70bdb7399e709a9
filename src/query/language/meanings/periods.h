#pragma once

#include <optional>
#include <string>

#include "query/language/context.h"
#include "query/plan/when.h"

/// The actions that grammar files call for times counted from today. A unit is one of day, week,
/// month, quarter and year; weeks start on Monday. One that returns nothing rejects the rule.
namespace shoebox::periods {

/// The whole calendar unit that is `count` before the present one.
std::optional<When> ago(const Match& match, int count, const std::string& unit);
/// The `count` units that end today.
std::optional<When> past(const Match& match, int count, const std::string& unit);

/// The very day, `count` units ago.
std::optional<When> exactly_ago(const Match& match, int count, const std::string& unit);
/// Today's date in every year.
When anniversary(const Match& match);

/// The summer, July or Friday that ended `count` such times ago.
std::optional<When> previous(const Match& match, const When& recurring, int count);
/// The one that is going on, or else the latest.
std::optional<When> current(const Match& match, const When& recurring);

/// The first and last day of a time; of its latest occurrence, when it names no year.
std::optional<DateRange> extent_of(const Context& context, const When& when);

std::optional<When> before(const Match& match, const When& when);
std::optional<When> until(const Match& match, const When& when);
std::optional<When> since(const Match& match, const When& when);
std::optional<When> after(const Match& match, const When& when);

/// The last of `count` units that lead up to a time, or that follow it when `count` is positive:
/// "the week before Easter" is -1.
std::optional<When> beside(const Match& match, const When& when, int count,
                           const std::string& unit);

/// The whole calendar unit in which a time starts.
std::optional<When> around(const Match& match, const When& when, const std::string& unit);

}  // namespace shoebox::periods
