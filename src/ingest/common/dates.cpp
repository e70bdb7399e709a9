#include "ingest/common/dates.h"

#include <algorithm>
#include <array>

#include "ingest/common/text_cursor.h"

namespace shoebox {
namespace {

using namespace std::chrono_literals;
using std::chrono::seconds;

constexpr seconds midnight(std::chrono::year_month_day day) {
  return std::chrono::sys_days(day).time_since_epoch();
}

std::optional<seconds> take_day(TextCursor& cursor) {
  const auto year = cursor.take_digits(4);
  const bool is_compact = !cursor.skip({":", "-", "/", "."});
  const auto month = is_compact ? cursor.take_digits(2) : cursor.take_number(1, 2);
  cursor.skip({":", "-", "/", "."});
  const auto day = cursor.take_number(is_compact ? 2 : 1, 2);
  return year && month && day ? clock_of_day(*year, *month, *day) : std::nullopt;
}

std::optional<seconds> take_time(TextCursor& cursor) {
  const auto hour = cursor.take_digits(std::min<std::size_t>(cursor.digits_ahead(), 2));
  cursor.skip({":", "."});
  const auto minute = cursor.take_digits(2);
  cursor.skip({":", "."});
  const int second = cursor.take_digits(2).value_or(0);
  if (cursor.skip({".", ","})) {
    cursor.skip_digits();
  }
  return hour && minute ? time_of_day(*hour, *minute, second) : std::nullopt;
}

}  // namespace

std::optional<seconds> clock_of_day(int year, int month, int day) {
  const auto date = std::chrono::year(year) / month / day;
  return date.ok() ? std::optional(midnight(date)) : std::nullopt;
}

std::optional<seconds> time_of_day(int hour, int minute, int second) {
  if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 60) {
    return std::nullopt;
  }
  const int without_leap_second = std::min(second, 59);
  return std::chrono::hours(hour) + std::chrono::minutes(minute) + seconds(without_leap_second);
}

bool is_believable(seconds clock) {
  constexpr seconds first_photograph = midnight(1826y / 1 / 1);
  constexpr seconds five_digit_years = midnight(10000y / 1 / 1);
  constexpr std::array placeholders = {midnight(1904y / 1 / 1), midnight(1970y / 1 / 1),
                                       midnight(1980y / 1 / 1), midnight(2002y / 12 / 8) + 12h};
  return clock >= first_photograph && clock < five_digit_years &&
         std::ranges::find(placeholders, clock) == placeholders.end();
}

std::optional<std::chrono::minutes> parse_utc_offset(std::string_view text) {
  TextCursor cursor(text);
  if (cursor.skip({"Z"})) {
    return 0min;
  }
  const bool is_west = cursor.skip({"-"});
  if (!is_west && !cursor.skip({"+"})) {
    return std::nullopt;
  }
  const auto hours = cursor.take_digits(2);
  cursor.skip({":"});
  const std::chrono::minutes minutes(cursor.take_digits(2).value_or(0));
  if (!hours || minutes >= 1h || std::chrono::hours(*hours) + minutes > largest_utc_offset) {
    return std::nullopt;
  }
  return (std::chrono::hours(*hours) + minutes) * (is_west ? -1 : 1);
}

std::optional<DateClaim> parse_date(std::string_view text, DateSource source) {
  TextCursor cursor(text);
  const auto day = take_day(cursor);
  if (!day) {
    return std::nullopt;
  }
  DateClaim claim{.source = source, .kind = ClockKind::local_day, .clock = *day};
  if (cursor.skip({"T", " "}) && cursor.digits_ahead() > 0) {
    const auto time = take_time(cursor);
    if (!time) {
      return std::nullopt;
    }
    claim.kind = ClockKind::local;
    claim.clock += *time;
    cursor.skip({" "});
    claim.utc_offset = parse_utc_offset(cursor.rest());
  }
  return is_believable(claim.clock) ? std::optional(claim) : std::nullopt;
}

}  // namespace shoebox
