#pragma once

#include <optional>
#include <string>

#include "query/language/context.h"
#include "query/plan/when.h"

/// The actions that grammar files call for times that do not depend on today. One that returns
/// nothing rejects the rule.
namespace shoebox::dates {

When between_days(Day first, Day last);

std::optional<When> year(int number);
/// The latest year, up to next year, that ends in these two digits.
int full_year(const Match& match, int two_digits);
std::optional<When> decade(int first_year);
std::optional<When> month(int number);
std::optional<When> day(int number);
/// From Monday, 1, to Sunday, 7, running over the weekend if it must.
When weekdays(int first, int last);
When season(int from_spring);
std::optional<When> holiday(const std::string& name);

/// 20210821, or 202108.
std::optional<When> compact_date(int digits);
/// 03/04 in the order that the user's locale writes it, or in the other order.
std::optional<When> local_date(const Match& match, int first, int second);
std::optional<When> swapped_date(const Match& match, int first, int second);

/// The times that are both, in the simplest form. Nothing when they clash, as two years do.
std::optional<When> both(const When& first, const When& second);

/// `time` with what it leaves to its neighbour in a list: the year in "May and June 2021", the
/// holiday in "Easter 2020 and 2021", or the day in "Friday morning or evening".
When completed_by(const When& time, const When& neighbour);

}  // namespace shoebox::dates
