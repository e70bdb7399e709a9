#include "query/plan/when_notation.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "world/holidays.h"

namespace shoebox {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view through = "..";
constexpr std::array<std::string_view, 12> month_codes{"jan", "feb", "mar", "apr", "may", "jun",
                                                       "jul", "aug", "sep", "oct", "nov", "dec"};

std::string print_range(const std::string& first, const std::string& last) {
  return first == last && !first.empty() ? first : fmt::format("{}{}{}", first, through, last);
}

std::string print_dates(const DateRange& range) {
  const auto print = [grain = grain_of(range)](Day day) {
    const auto date = civil(day);
    std::string text = fmt::format("{:04}", static_cast<int>(date.year()));
    if (grain != Grain::year) {
      text += fmt::format("-{:02}", static_cast<unsigned>(date.month()));
    }
    if (grain == Grain::day) {
      text += fmt::format("-{:02}", static_cast<unsigned>(date.day()));
    }
    return text;
  };
  return print_range(range.first == earliest_day ? "" : print(range.first),
                     range.last == latest_day ? "" : print(range.last));
}

std::string print_yearly(const YearlyRange& range) {
  const auto print = [grain = grain_of(range)](std::chrono::month_day date) {
    const std::string month(month_codes.at(static_cast<unsigned>(date.month()) - 1));
    return grain == Grain::month
               ? month
               : fmt::format("{}-{:02}", month, static_cast<unsigned>(date.day()));
  };
  return print_range(print(range.first), print(range.last));
}

std::string print_clock_range(const ClockRange& range) {
  const bool wraps = range.from < 24h && range.until > 24h;
  return print_range(print_clock(range.from), print_clock(wraps ? range.until - 24h : range.until));
}

template <std::size_t size>
std::optional<unsigned> index_in(const std::array<std::string_view, size>& names,
                                 std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional<unsigned>(found - names.begin());
}

/// The numbers of "2023-04" or "18:30"; nothing if the text holds anything else.
std::vector<unsigned> numbers_in(std::string_view text, char separator) {
  constexpr unsigned largest = 9999;
  std::vector<unsigned> numbers;
  const char* const end = std::to_address(text.end());
  for (const char* next = std::to_address(text.begin());; ++next) {
    unsigned number = 0;
    const auto [after, error] = std::from_chars(next, end, number);
    if (error != std::errc{} || number > largest || (after != end && *after != separator)) {
      return {};
    }
    numbers.push_back(number);
    if (after == end) {
      return numbers;
    }
    next = after;
  }
}

std::optional<DateRange> parse_dates(std::string_view text) {
  if (text.empty()) {
    return DateRange{earliest_day, latest_day};
  }
  const auto numbers = numbers_in(text, '-');
  if (numbers.empty() || numbers.size() > 3 || text.substr(0, text.find('-')).size() != 4 ||
      std::ranges::count(numbers, 0) > 0) {
    return std::nullopt;
  }
  const std::chrono::year year(static_cast<int>(numbers[0]));
  if (numbers.size() == 1) {
    return whole_year(year);
  }
  if (numbers[1] > month_codes.size()) {
    return std::nullopt;
  }
  const DateRange month = whole_month(year / std::chrono::month(numbers[1]));
  if (numbers.size() == 2) {
    return month;
  }
  const Day day = month.first + std::chrono::days(numbers[2] - 1);
  return day <= month.last ? std::optional(DateRange{day, day}) : std::nullopt;
}

std::optional<MonthlyRange> parse_day_of_month(std::string_view text) {
  constexpr unsigned longest_month = 31;
  const auto numbers = numbers_in(text, '-');
  if (numbers.size() != 1 || numbers[0] == 0 || numbers[0] > longest_month) {
    return std::nullopt;
  }
  return MonthlyRange{numbers[0], numbers[0]};
}

std::optional<MonthlyRange> parse_monthly(std::string_view text) {
  constexpr std::string_view prefix = "day-";
  return text.starts_with(prefix) ? parse_day_of_month(text.substr(prefix.size())) : std::nullopt;
}

std::optional<YearlyRange> parse_yearly(std::string_view text) {
  const std::size_t dash = text.find('-');
  const auto index = index_in(month_codes, text.substr(0, dash));
  if (!index) {
    return std::nullopt;
  }
  const std::chrono::month month(*index + 1);
  if (dash == std::string_view::npos) {
    return whole_month(month);
  }
  const auto day = parse_day_of_month(text.substr(dash + 1));
  if (!day || !(month / day->first).ok()) {
    return std::nullopt;
  }
  return YearlyRange{month / day->first, month / day->first};
}

std::optional<std::chrono::minutes> parse_clock(std::string_view text) {
  const auto numbers = numbers_in(text, ':');
  if (numbers.size() != 2 || numbers[0] >= 48 || numbers[1] >= 60) {
    return std::nullopt;
  }
  return std::chrono::hours(numbers[0]) + std::chrono::minutes(numbers[1]);
}

/// From the start of one end to the finish of the other, if both can be read.
template <typename Parse>
auto parse_range(Parse parse, std::string_view first, std::string_view last) {
  auto range = parse(first);
  if (const auto finish = parse(last); range && finish) {
    range->last = finish->last;
  } else {
    range.reset();
  }
  return range;
}

template <typename Value>
std::optional<std::string> set_once(std::optional<Value>& field, Value value, bool is_backwards) {
  if (is_backwards) {
    return "this range ends before it starts; swap its ends";
  }
  if (field) {
    return "when() already has a part of this kind; join two with when(…) | when(…)";
  }
  field = std::move(value);
  return std::nullopt;
}

}  // namespace

std::string print_clock(std::chrono::minutes time) {
  return fmt::format("{:02}:{:02}", time / 1h, (time % 1h).count());
}

std::string print_when(const When& when) {
  std::vector<std::string> parts;
  if (when.holiday) {
    parts.push_back(*when.holiday);
  }
  if (when.season) {
    parts.emplace_back(season_names.at(static_cast<std::size_t>(*when.season)));
  }
  if (when.dates) {
    parts.push_back(print_dates(*when.dates));
  }
  if (when.yearly) {
    parts.push_back(print_yearly(*when.yearly));
  }
  if (when.monthly) {
    parts.push_back(print_range(fmt::format("day-{}", when.monthly->first),
                                fmt::format("day-{}", when.monthly->last)));
  }
  for (std::size_t index = 0; index < weekday_codes.size(); ++index) {
    if (when.weekdays[index]) {
      parts.emplace_back(weekday_codes[index]);
    }
  }
  if (when.clock) {
    parts.push_back(print_clock_range(*when.clock));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::optional<std::string> add_when_part(When& when, std::string_view part) {
  const std::size_t gap = part.find(through);
  const std::string_view first = part.substr(0, gap);
  const std::string_view last =
      gap == std::string_view::npos ? part : part.substr(gap + through.size());

  if (const auto dates = parse_range(parse_dates, first, last); dates && !part.empty()) {
    return set_once(when.dates, *dates, dates->last < dates->first);
  }
  if (const auto yearly = parse_range(parse_yearly, first, last)) {
    return set_once(when.yearly, *yearly, false);
  }
  if (const auto monthly = parse_range(parse_monthly, first, last)) {
    return set_once(when.monthly, *monthly, monthly->last < monthly->first);
  }
  if (const auto from = parse_clock(first), until = parse_clock(last);
      from && until && *from != *until) {
    const ClockRange clock{*from, *until < *from ? *until + 24h : *until};
    const bool is_backwards = clock.until >= 48h || clock.until <= clock.from;
    return set_once(when.clock, clock, is_backwards || clock.until - clock.from > 24h);
  }
  if (const auto weekday = index_in(weekday_codes, part)) {
    when.weekdays.set(*weekday);
    return std::nullopt;
  }
  if (const auto season = index_in(season_names, part)) {
    return set_once(when.season, static_cast<Season>(*season), false);
  }
  if (const auto holiday = holiday_named(part)) {
    return set_once(when.holiday, *holiday, false);
  }
  return "this is not a time that exists; write one like 2023-04-05, 2020..2022, may-09, day-15, "
         "fri, summer, christmas or 18:00..22:00";
}

std::optional<Day> parse_day(std::string_view text) {
  const auto range = parse_dates(text);
  return range && range->first == range->last ? std::optional(range->first) : std::nullopt;
}

}  // namespace shoebox
