#include "query/grounding/calendar.h"

#include <algorithm>
#include <utility>

namespace shoebox {
namespace {

using std::chrono::days;

template <typename Point>
bool contains(const Inclusive<Point>& range, Point point) {
  return range.first <= point && point <= range.last;
}

bool contains_yearly(const YearlyRange& range, std::chrono::month_day date) {
  return range.first <= range.last ? contains(range, date)
                                   : range.first <= date || date <= range.last;
}

}  // namespace

YearlyRange months_of(Season season, bool is_southern) {
  const std::chrono::months since_spring(3 * static_cast<int>(season) + (is_southern ? 6 : 0));
  const std::chrono::month first = std::chrono::March + since_spring;
  return {whole_month(first).first, whole_month(first + std::chrono::months(2)).last};
}

Calendar::Calendar(When when, Locality locality)
    : when_(std::move(when)), locality_(std::move(locality)) {
  if (when_.holiday && when_.dates && grain_of(*when_.dates) == Grain::year) {
    holiday_years_ = std::exchange(when_.dates, std::nullopt);
  }
}

bool Calendar::covers(Day day) {
  if (when_.dates && !contains(*when_.dates, day)) {
    return false;
  }
  if (when_.weekdays.any() && !when_.weekdays[std::chrono::weekday(day).iso_encoding() - 1]) {
    return false;
  }
  const auto date = civil(day);
  const auto in_year = date.month() / date.day();
  return (!when_.yearly || contains_yearly(*when_.yearly, in_year)) &&
         (!when_.monthly || contains(*when_.monthly, static_cast<unsigned>(date.day()))) &&
         (!when_.season ||
          contains_yearly(months_of(*when_.season, locality_.is_southern), in_year)) &&
         (!when_.holiday || is_holiday(day));
}

bool Calendar::is_holiday(Day day) {
  for (const int offset : {-1, 0, 1}) {
    const std::chrono::year year = civil(day).year() + std::chrono::years(offset);
    if (holiday_years_ && !contains(*holiday_years_, whole_year(year).first)) {
      continue;
    }
    const auto [entry, is_new] = holidays_.try_emplace(year);
    if (is_new) {
      entry->second = holiday_spans(*when_.holiday, year, locality_.country_code);
    }
    const auto holds_day = [day](const DaySpan& span) {
      return span.first <= day && day <= span.last;
    };
    if (std::ranges::any_of(entry->second, holds_day)) {
      return true;
    }
  }
  return false;
}

std::optional<DateRange> Calendar::run_up_to(Day from) {
  return nearest_run(from, days(-1));
}

std::optional<DateRange> Calendar::run_from(Day from) {
  return nearest_run(from, days(1));
}

std::optional<DateRange> Calendar::nearest_run(Day from, days step) {
  constexpr days reach(8 * 366);
  Day day = from;
  for (; !covers(day); day += step) {
    if (std::chrono::abs(day - from) > reach) {
      return std::nullopt;
    }
  }
  // Days that fill the whole year still start afresh in each.
  const auto follows_on = [this](Day next) {
    const auto date = civil(next);
    const bool starts_afresh = when_.yearly && when_.yearly->first == date.month() / date.day();
    return !starts_afresh && covers(next) && covers(next - days(1));
  };
  DateRange run{day, day};
  while (day - run.first < reach && follows_on(run.first)) {
    --run.first;
  }
  while (run.last - day < reach && follows_on(run.last + days(1))) {
    ++run.last;
  }
  return run;
}

}  // namespace shoebox
