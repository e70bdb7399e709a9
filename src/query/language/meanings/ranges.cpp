#include "query/language/meanings/ranges.h"

#include <bit>

#include "query/language/meanings/dates.h"
#include "query/language/meanings/periods.h"

namespace shoebox::ranges {
namespace {

using std::chrono::days;
using std::chrono::months;

YearlyRange in_any_year(const DateRange& range) {
  const auto first = civil(range.first);
  const auto last = civil(range.last);
  const bool ends_month = range.last == whole_month(last.year() / last.month()).last;
  return {first.month() / first.day(),
          ends_month ? whole_month(last.month()).last : last.month() / last.day()};
}

/// The days of the year, for a time that names no year and falls on the same ones in each.
std::optional<YearlyRange> fixed_days(const Context& context, const When& when) {
  if (when.dates || when.monthly || when.weekdays.any() || when.clock) {
    return std::nullopt;
  }
  Calendar calendar(when, context.locality());
  const auto latest = calendar.run_up_to(context.today);
  const auto earlier = latest ? calendar.run_up_to(latest->first - days(1)) : std::nullopt;
  if (!earlier || (when.holiday && in_any_year(*earlier) != in_any_year(*latest))) {
    return std::nullopt;
  }
  return in_any_year(*latest);
}

/// Applies `change` to the extent of a time, keeping it true of every year if it was.
template <typename Change>
std::optional<When> reshaped(const Context& context, const When& when, Change change) {
  const bool is_stretch = when.dates || when.yearly || when.season || when.holiday;
  const auto extent = is_stretch && !when.clock ? periods::extent_of(context, when) : std::nullopt;
  if (!extent || extent->first == earliest_day || extent->last == latest_day) {
    return std::nullopt;
  }
  const DateRange changed = change(*extent);
  if (changed.last < changed.first) {
    return std::nullopt;
  }
  return fixed_days(context, when) ? When{.yearly = in_any_year(changed)} : When{.dates = changed};
}

bool is_only_day(const When& when) {
  return when.monthly && when == When{.monthly = when.monthly};
}

/// Monday is 1. Nothing unless the time is a single weekday and no more.
std::optional<int> only_weekday(const When& when) {
  if (when.weekdays.count() != 1 || when != When{.weekdays = when.weekdays}) {
    return std::nullopt;
  }
  return std::countr_zero(when.weekdays.to_ulong()) + 1;
}

std::optional<DateRange> dates_between(const Context& context, const When& from, const When& to) {
  auto start = periods::extent_of(context, from);
  auto finish = periods::extent_of(context, to);
  if (!start || !finish) {
    return std::nullopt;
  }
  if (from.dates ? !to.dates : !to.dates && !is_only_day(from) && is_only_day(to)) {
    finish = Calendar(to, context.locality()).run_from(start->first);
  } else if (!from.dates) {
    start = Calendar(from, context.locality()).run_up_to(finish->last);
  }
  if (!start || !finish || finish->last < start->first) {
    return std::nullopt;
  }
  return DateRange{start->first, finish->last};
}

}  // namespace

std::optional<When> range(const Match& match, const When& from, const When& to) {
  if (from.clock || to.clock) {
    return std::nullopt;
  }
  if (const auto first = only_weekday(from), last = only_weekday(to); first && last) {
    return dates::weekdays(*first, *last);
  }
  if (is_only_day(from) && is_only_day(to)) {
    const MonthlyRange between{from.monthly->first, to.monthly->last};
    return between.first < between.last ? std::optional(When{.monthly = between}) : std::nullopt;
  }
  const auto between = dates_between(match.context, from, to);
  if (!between) {
    return std::nullopt;
  }
  const auto is_yearless = [&match](const When& end) {
    return is_only_day(end) || fixed_days(match.context, end);
  };
  return is_yearless(from) && is_yearless(to) ? When{.yearly = in_any_year(*between)}
                                              : When{.dates = between};
}

std::optional<When> part(const Match& match, const When& whole, int nth, int count) {
  if (nth < 1 || nth > count) {
    return std::nullopt;
  }
  return reshaped(match.context, whole, [nth, count](const DateRange& extent) {
    const auto first = civil(extent.first).year() / civil(extent.first).month();
    const auto last = civil(extent.last).year() / civil(extent.last).month();
    const months length = last - first + months(1);
    if (grain_of(extent) != Grain::day && length.count() % count == 0) {
      return DateRange{whole_month(first + length * (nth - 1) / count).first,
                       whole_month(first + length * nth / count).first - days(1)};
    }
    const days all_days = extent.last - extent.first + days(1);
    return DateRange{extent.first + all_days * (nth - 1) / count,
                     extent.first + all_days * nth / count - days(1)};
  });
}

std::optional<When> slice(const Match& match, const When& whole, int nth, int length) {
  constexpr int longest_slice = 366;
  if (length > longest_slice) {
    return std::nullopt;
  }
  return reshaped(match.context, whole, [nth, length](const DateRange& extent) {
    const Day first =
        nth < 0 ? extent.last - days(length - 1) : extent.first + days((nth - 1) * length);
    return DateRange{std::max(first, extent.first),
                     std::min(first + days(length - 1), extent.last)};
  });
}

std::optional<When> widen(const Match& match, const When& time, int margin) {
  const auto extent = periods::extent_of(match.context, time);
  constexpr days longest_widened(31);
  if (!extent || extent->last - extent->first > longest_widened) {
    return std::nullopt;
  }
  return reshaped(match.context, time, [margin](const DateRange& narrow) {
    return DateRange{narrow.first - days(margin), narrow.last + days(margin)};
  });
}

std::optional<When> straddle(const When& season, int first_year, int second_year) {
  if (!dates::year(first_year) || (first_year + 1) % 100 != second_year % 100) {
    return std::nullopt;
  }
  const Day midyear{std::chrono::year(first_year) / 9 / 1};
  const Day next_midyear{std::chrono::year(first_year + 1) / 5 / 31};
  return dates::both(season, dates::between_days(midyear, next_midyear));
}

}  // namespace shoebox::ranges
