#include "query/language/meanings/periods.h"

#include <algorithm>

#include "query/language/meanings/dates.h"

namespace shoebox::periods {
namespace {

using std::chrono::days;
using std::chrono::months;

/// Keeps arithmetic within the calendar, and "1000000 years ago" out of plans.
bool is_within_reach(int count, const std::string& unit) {
  constexpr int most_years = 200;
  constexpr int most_smaller_units = 5000;
  return std::abs(count) <= (unit == "year" || unit == "quarter" ? most_years : most_smaller_units);
}

/// Zero for the units that are counted in days.
int months_in(const std::string& unit) {
  if (unit == "year") {
    return 12;
  }
  if (unit == "quarter") {
    return 3;
  }
  return unit == "month" ? 1 : 0;
}

Day shifted(Day day, int count, const std::string& unit) {
  if (months_in(unit) == 0) {
    return day + days(unit == "week" ? 7 * count : count);
  }
  const auto date = civil(day);
  const auto month = date.year() / date.month() + months(count * months_in(unit));
  return std::min(Day{month / date.day()}, whole_month(month).last);
}

When unit_around(Day day, const std::string& unit) {
  Day first = day;
  if (unit == "week") {
    first -= std::chrono::weekday(day) - std::chrono::Monday;
  } else if (months_in(unit) > 0) {
    const auto date = civil(day);
    const months into_unit((date.month() - std::chrono::January).count() % months_in(unit));
    first = whole_month(date.year() / date.month() - into_unit).first;
  }
  return dates::between_days(first, shifted(first, 1, unit) - days(1));
}

bool recurs(const When& when) {
  return !when.dates && when != When{.clock = when.clock};
}

/// One occurrence, as plain dates. A holiday keeps its name, and with it its hours.
When occurrence(const When& recurring, const DateRange& run) {
  return {.dates = run, .holiday = recurring.holiday, .clock = recurring.clock};
}

/// A range that is open at one end, made from the extent of a time.
template <typename Bound>
std::optional<When> bounded(const Match& match, const When& when, Bound bound) {
  const auto extent = extent_of(match.context, when);
  if (!extent || when.clock || extent->first == earliest_day || extent->last == latest_day) {
    return std::nullopt;
  }
  return When{.dates = bound(*extent)};
}

}  // namespace

std::optional<When> ago(const Match& match, int count, const std::string& unit) {
  if (!is_within_reach(count, unit)) {
    return std::nullopt;
  }
  return unit_around(shifted(match.context.today, -count, unit), unit);
}

std::optional<When> past(const Match& match, int count, const std::string& unit) {
  if (!is_within_reach(count, unit)) {
    return std::nullopt;
  }
  return dates::between_days(shifted(match.context.today, -count, unit), match.context.today);
}

std::optional<When> exactly_ago(const Match& match, int count, const std::string& unit) {
  const auto since_then = past(match, count, unit);
  return since_then ? std::optional(unit_around(since_then->dates->first, "day")) : std::nullopt;
}

When anniversary(const Match& match) {
  const auto today = civil(match.context.today);
  return {.yearly = YearlyRange{today.month() / today.day(), today.month() / today.day()}};
}

std::optional<When> previous(const Match& match, const When& recurring, int count) {
  constexpr int most_occurrences = 100;
  if (!recurs(recurring) || count < 1 || count > most_occurrences) {
    return std::nullopt;
  }
  Calendar calendar(recurring, match.context.locality());
  auto run = calendar.run_up_to(match.context.today);
  const bool is_going_on = run && run->last >= match.context.today;
  for (int step = is_going_on ? 0 : 1; run && step < count; ++step) {
    run = calendar.run_up_to(run->first - days(1));
  }
  return run ? std::optional(occurrence(recurring, *run)) : std::nullopt;
}

std::optional<When> current(const Match& match, const When& recurring) {
  const auto run = recurs(recurring) ? extent_of(match.context, recurring) : std::nullopt;
  return run ? std::optional(occurrence(recurring, *run)) : std::nullopt;
}

std::optional<DateRange> extent_of(const Context& context, const When& when) {
  if (when == When{.dates = when.dates, .clock = when.clock}) {
    return when.dates;
  }
  Calendar calendar(when, context.locality());
  if (!when.dates) {
    return calendar.run_up_to(context.today);
  }
  const auto first = calendar.run_from(when.dates->first);
  const auto last = calendar.run_up_to(when.dates->last);
  return first && last ? std::optional(DateRange{first->first, last->last}) : std::nullopt;
}

std::optional<When> before(const Match& match, const When& when) {
  return bounded(match, when,
                 [](DateRange extent) { return DateRange{earliest_day, extent.first - days(1)}; });
}

std::optional<When> until(const Match& match, const When& when) {
  return bounded(match, when,
                 [](DateRange extent) { return DateRange{earliest_day, extent.last}; });
}

std::optional<When> since(const Match& match, const When& when) {
  return bounded(match, when, [](DateRange extent) { return DateRange{extent.first, latest_day}; });
}

std::optional<When> after(const Match& match, const When& when) {
  return bounded(match, when,
                 [](DateRange extent) { return DateRange{extent.last + days(1), latest_day}; });
}

std::optional<When> beside(const Match& match, const When& when, int count,
                           const std::string& unit) {
  if (count == 0 || !is_within_reach(count, unit)) {
    return std::nullopt;
  }
  return bounded(match, when, [&](DateRange extent) {
    const Day edge = count < 0 ? extent.first : extent.last + days(1);
    const int units_before = count < 0 ? count : count - 1;
    return DateRange{shifted(edge, units_before, unit),
                     shifted(edge, units_before + 1, unit) - days(1)};
  });
}

std::optional<When> around(const Match& match, const When& when, const std::string& unit) {
  return bounded(match, when,
                 [&unit](DateRange extent) { return *unit_around(extent.first, unit).dates; });
}

}  // namespace shoebox::periods
