#include "query/language/meanings/dates.h"

#include <algorithm>
#include <utility>

#include "world/holidays.h"

namespace shoebox::dates {
namespace {

using namespace std::chrono_literals;

constexpr int first_photograph_year = 1826;
constexpr int last_plausible_year = 2100;

bool writes_month_first(const Context& context) {
  return context.date_order ? context.date_order == DateOrder::month_first
                            : context.places.home().country_code == "US";
}

std::optional<When> month_and_day(int month_number, int day_number) {
  const auto in_month = month(month_number);
  const auto on_day = day(day_number);
  return in_month && on_day ? both(*in_month, *on_day) : std::nullopt;
}

std::optional<DateRange> overlap(const DateRange& first, const DateRange& second) {
  const DateRange shared{std::max(first.first, second.first), std::min(first.last, second.last)};
  return shared.first <= shared.last ? std::optional(shared) : std::nullopt;
}

/// The small hours may be those of either day: "Saturday night, after midnight".
std::optional<ClockRange> overlap(const ClockRange& first, const ClockRange& second) {
  for (const auto& [left, right] : {std::pair(0h, 0h), std::pair(0h, 24h), std::pair(24h, 0h)}) {
    const ClockRange shared{std::max(first.from + left, second.from + right),
                            std::min(first.until + left, second.until + right)};
    if (shared.from < shared.until) {
      return shared;
    }
  }
  return std::nullopt;
}

/// False when the two clash.
template <typename Part>
bool narrow(std::optional<Part>& part, const std::optional<Part>& other) {
  if (!part || !other) {
    part = part ? part : other;
    return true;
  }
  if constexpr (requires { overlap(*part, *other); }) {
    part = overlap(*part, *other);
    return part.has_value();
  } else {
    return part == other;
  }
}

/// Days of a month become days of the year when the month is known. False if there are none.
bool absorb_monthly(When& when) {
  if (!when.monthly) {
    return true;
  }
  if (when.dates && !when.yearly) {
    const auto first = civil(when.dates->first);
    if (when.dates == whole_month(first.year() / first.month())) {
      when.yearly = whole_month(first.month());
    }
  }
  if (!when.yearly || when.yearly != whole_month(when.yearly->first.month())) {
    return true;
  }
  const std::chrono::month in_month = when.yearly->first.month();
  when.yearly = {in_month / when.monthly->first, in_month / when.monthly->last};
  when.monthly.reset();
  return when.yearly->last.ok();
}

/// Days of the year become dates when the year is known. False if there are none.
bool absorb_yearly(When& when) {
  if (!when.yearly || !when.dates || when.yearly->last < when.yearly->first) {
    return true;
  }
  const std::chrono::year in_year = civil(when.dates->first).year();
  if (in_year != civil(when.dates->last).year()) {
    return true;
  }
  const auto [first, last] = *std::exchange(when.yearly, std::nullopt);
  const Day month_end = whole_month(in_year / last.month()).last;
  return narrow(when.dates, std::optional(DateRange{Day{in_year / first},
                                                    std::min(Day{in_year / last}, month_end)}));
}

}  // namespace

When between_days(Day first, Day last) {
  return {.dates = DateRange{first, last}};
}

std::optional<When> year(int number) {
  if (number < first_photograph_year || number > last_plausible_year) {
    return std::nullopt;
  }
  return When{.dates = whole_year(std::chrono::year(number))};
}

int full_year(const Match& match, int two_digits) {
  const int next_year = static_cast<int>(civil(match.context.today).year()) + 1;
  const int in_this_century = next_year / 100 * 100 + two_digits;
  return in_this_century <= next_year ? in_this_century : in_this_century - 100;
}

std::optional<When> decade(int first_year) {
  const auto first = year(first_year);
  const auto last = year(first_year + 9);
  if (first_year % 10 != 0 || !first || !last) {
    return std::nullopt;
  }
  return between_days(first->dates->first, last->dates->last);
}

std::optional<When> month(int number) {
  if (number < 1 || number > 12) {
    return std::nullopt;
  }
  return When{.yearly = whole_month(std::chrono::month(number))};
}

std::optional<When> day(int number) {
  if (number < 1 || number > 31) {
    return std::nullopt;
  }
  return When{.monthly =
                  MonthlyRange{static_cast<unsigned>(number), static_cast<unsigned>(number)}};
}

When weekdays(int first, int last) {
  When when;
  for (int step = 0; step <= (last - first + 7) % 7; ++step) {
    when.weekdays.set((first - 1 + step) % 7);
  }
  return when;
}

When season(int from_spring) {
  return {.season = static_cast<Season>(from_spring)};
}

std::optional<When> holiday(const std::string& name) {
  const auto key = holiday_named(name);
  return key ? std::optional(When{.holiday = key}) : std::nullopt;
}

std::optional<When> compact_date(int digits) {
  const bool has_day = digits >= 10'000'000;
  const auto in_year = year(digits / (has_day ? 10'000 : 100));
  const auto rest = has_day ? month_and_day(digits / 100 % 100, digits % 100) : month(digits % 100);
  return in_year && rest ? both(*in_year, *rest) : std::nullopt;
}

std::optional<When> local_date(const Match& match, int first, int second) {
  const bool is_month_first = writes_month_first(match.context);
  return month_and_day(is_month_first ? first : second, is_month_first ? second : first);
}

std::optional<When> swapped_date(const Match& match, int first, int second) {
  const bool is_month_first = writes_month_first(match.context);
  return month_and_day(is_month_first ? second : first, is_month_first ? first : second);
}

std::optional<When> both(const When& first, const When& second) {
  When merged = first;
  if (second.weekdays.any()) {
    merged.weekdays = first.weekdays.any() ? first.weekdays & second.weekdays : second.weekdays;
  }
  const bool fits =
      (merged.weekdays.any() || first.weekdays.none()) && narrow(merged.dates, second.dates) &&
      narrow(merged.yearly, second.yearly) && narrow(merged.monthly, second.monthly) &&
      narrow(merged.season, second.season) && narrow(merged.holiday, second.holiday) &&
      narrow(merged.clock, second.clock) && absorb_monthly(merged) && absorb_yearly(merged);
  return fits ? std::optional(merged) : std::nullopt;
}

When completed_by(const When& time, const When& neighbour) {
  if (time.clock && neighbour.clock && time == When{.clock = time.clock}) {
    When on_same_days = neighbour;
    on_same_days.clock = time.clock;
    return on_same_days;
  }
  if (!neighbour.dates) {
    return time;
  }
  const auto first = civil(neighbour.dates->first);
  const auto last = civil(neighbour.dates->last);
  if (first.year() != last.year()) {
    return time;
  }
  if (!time.dates) {
    return both(time, {.dates = whole_year(first.year())}).value_or(time);
  }
  if (time == When{.dates = time.dates} && grain_of(*time.dates) == Grain::year) {
    When in_any_year = neighbour;
    in_any_year.dates.reset();
    if (grain_of(*neighbour.dates) != Grain::year) {
      in_any_year.yearly = {first.month() / first.day(), last.month() / last.day()};
    }
    return both(time, in_any_year).value_or(time);
  }
  return time;
}

}  // namespace shoebox::dates
