#include "query/language/meanings/clocks.h"

#include <algorithm>

namespace shoebox::clocks {
namespace {

constexpr int an_hour = 60;
constexpr int noon = 12 * an_hour;
constexpr int a_day = 24 * an_hour;
constexpr int night_starts = 20 * an_hour;
constexpr int night_ends = 5 * an_hour;

When between(int from, int until) {
  return {.clock = ClockRange{std::chrono::minutes(from), std::chrono::minutes(until)}};
}

}  // namespace

std::optional<int> clock(int hour, int minute) {
  if (hour > 24 || minute >= an_hour) {
    return std::nullopt;
  }
  return (hour * an_hour + minute) % a_day;
}

std::optional<int> in_half(int time, const std::string& half) {
  if (time >= noon + an_hour) {
    return half == "am" ? std::nullopt : std::optional(time);
  }
  const int on_dial = time % noon;
  constexpr int dial_middle = 6 * an_hour;
  const bool is_after_noon = half == "pm" || (half == "noon" && on_dial < dial_middle) ||
                             (half == "night" && on_dial >= dial_middle);
  return is_after_noon ? on_dial + noon : on_dial;
}

std::optional<When> hours(int from, int until) {
  if (from == until) {
    return std::nullopt;
  }
  return between(from, until < from ? until + a_day : until);
}

std::optional<When> hours_up_to(int dial_time, int until) {
  const int length = (until - dial_time + a_day) % noon;
  return hours((until - (length == 0 ? noon : length) + a_day) % a_day, until);
}

std::optional<When> hours_on_from(int from, int dial_time) {
  if (dial_time >= noon + an_hour) {
    return hours(from, dial_time);
  }
  const int length = (dial_time - from + a_day) % noon;
  return hours(from, (from + (length == 0 ? noon : length)) % a_day);
}

When at_clock(int time) {
  const int from = time % an_hour == 0 ? time : std::max(0, time - an_hour / 2);
  return between(from, from + an_hour);
}

When after_clock(int time) {
  if (time < night_ends - an_hour) {
    return between(time, night_ends);
  }
  return between(time, time >= night_starts ? a_day + night_ends : a_day);
}

When before_clock(int time) {
  return time == 0 ? between(night_ends, a_day) : between(0, time);
}

}  // namespace shoebox::clocks
