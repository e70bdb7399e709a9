#pragma once

#include <array>
#include <bitset>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace shoebox {

using Day = std::chrono::local_days;

/// The ends of a range that is open on one side.
inline constexpr Day earliest_day{std::chrono::year{1} / 1 / 1};
inline constexpr Day latest_day{std::chrono::year{9999} / 12 / 31};

/// From `first` to `last`, both included.
template <typename Point>
struct Inclusive {
  Point first;
  Point last;

  bool operator==(const Inclusive&) const = default;
};

using DateRange = Inclusive<Day>;
/// The same days in every year. It runs over New Year when `last` is before `first`.
using YearlyRange = Inclusive<std::chrono::month_day>;
/// The same days in every month.
using MonthlyRange = Inclusive<unsigned>;

/// Clock times in [from, until), counted from the midnight that starts a day. Times past 24 hours
/// belong to that day too, so that Friday night includes the small hours of Saturday.
struct ClockRange {
  std::chrono::minutes from;
  std::chrono::minutes until;

  bool operator==(const ClockRange&) const = default;
};

/// Three whole months each, by the hemisphere of the photo.
enum class Season { spring, summer, autumn, winter };

inline constexpr std::array<std::string_view, 4> season_names{"spring", "summer", "autumn",
                                                              "winter"};
/// In the order of the bits of When::weekdays.
inline constexpr std::array<std::string_view, 7> weekday_codes{"mon", "tue", "wed", "thu",
                                                               "fri", "sat", "sun"};

/// Keeps the photos whose local time meets every part that is set. A photo whose date or clock
/// time is unknown never matches. Leaves scores unchanged.
struct When {
  std::optional<DateRange> dates;
  std::optional<YearlyRange> yearly;
  std::optional<MonthlyRange> monthly;
  std::optional<Season> season;
  /// A key of world/holidays.h.
  std::optional<std::string> holiday;
  /// None set means any day.
  std::bitset<7> weekdays;
  std::optional<ClockRange> clock;

  bool operator==(const When&) const = default;
};

inline std::chrono::year_month_day civil(Day day) {
  return std::chrono::year_month_day{day};
}

inline DateRange whole_year(std::chrono::year year) {
  return {Day{year / 1 / 1}, Day{year / 12 / 31}};
}

inline DateRange whole_month(std::chrono::year_month month) {
  return {Day{month / 1}, Day{month / std::chrono::last}};
}

/// February runs to its 29th.
inline YearlyRange whole_month(std::chrono::month month) {
  constexpr std::chrono::year leap_year{2000};
  return {month / 1, month / (leap_year / month / std::chrono::last).day()};
}

/// The largest calendar unit whose boundaries a range keeps to.
enum class Grain { day, month, year };

Grain grain_of(const DateRange& range);
Grain grain_of(const YearlyRange& range);

}  // namespace shoebox
