#include "ingest/assembly/name_clues.h"

#include <charconv>
#include <cstdint>
#include <string>

#include "ingest/common/ascii.h"
#include "ingest/common/dates.h"
#include "ingest/common/path_parts.h"
#include "ingest/common/text_cursor.h"

namespace shoebox {
namespace {

using std::chrono::seconds;

struct ClockReading {
  int hour = 0;
  int minute = 0;
  int second = 0;
};

/// Hashes and UUIDs hold runs of digits that can look like dates.
bool is_random_identifier(std::string_view stem) {
  constexpr std::size_t shortest = 32;
  return stem.size() >= shortest && stem.find_first_of("abcdef") != std::string_view::npos &&
         stem.find_first_not_of("0123456789abcdef-") == std::string_view::npos;
}

std::optional<seconds> chat_app_time(std::string_view stem) {
  constexpr std::size_t millisecond_digits = 13;
  constexpr std::size_t second_digits = 10;
  TextCursor cursor(stem);
  if (!cursor.skip({"mmexport", "wx_camera_", "micromsg.", "fb_img_"}) ||
      (cursor.digits_ahead() != millisecond_digits && cursor.digits_ahead() != second_digits)) {
    return std::nullopt;
  }
  const std::string_view digits = cursor.rest().substr(0, second_digits);
  std::int64_t count = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), count);
  return seconds(count);
}

/// "20190201", alone or run together with a time, perhaps with milliseconds.
std::optional<seconds> take_compact_day(TextCursor& cursor) {
  const std::size_t length = cursor.digits_ahead();
  if (length != 8 && length != 14 && length != 17) {
    return std::nullopt;
  }
  const int digits = *cursor.take_digits(8);
  return clock_of_day(digits / 10000, digits / 100 % 100, digits % 100);
}

/// "2019-02-01" or "2019年2月1日".
std::optional<seconds> take_separated_day(TextCursor& cursor) {
  const auto year = cursor.take_number(4, 4);
  const bool is_spelled = cursor.skip({"年", "년 ", "년"});
  if (!is_spelled && !cursor.skip({"-", "_", "."})) {
    return std::nullopt;
  }
  const std::size_t shortest = is_spelled ? 1 : 2;
  const auto month = cursor.take_number(shortest, 2);
  if (!cursor.skip({"-", "_", ".", "月", "월 ", "월"})) {
    return std::nullopt;
  }
  const auto day = cursor.take_number(shortest, 2);
  cursor.skip({"日", "일"});
  return year && month && day ? clock_of_day(*year, *month, *day) : std::nullopt;
}

/// "212530" or "212530123". A word before such digits makes them a counter.
std::optional<ClockReading> take_compact_time(TextCursor& cursor, std::string_view before) {
  const std::size_t length = cursor.digits_ahead();
  if ((length != 6 && length != 9) ||
      !is_one_of(before, {"", "_", "-", " ", ".", "t", " - ", " at ", "-at-", "_at_"})) {
    return std::nullopt;
  }
  const int digits = *cursor.take_digits(6);
  cursor.skip_digits();
  return ClockReading{digits / 10000, digits / 100 % 100, digits % 100};
}

/// "3.04.05", "10-20-30", "14h03m09" or "14.30". A word in any language may come before it.
std::optional<ClockReading> take_separated_time(TextCursor& cursor, std::string_view before) {
  constexpr std::size_t longest_connecting_word = 12;
  const auto hour = cursor.take_number(1, 2);
  const bool needs_seconds = cursor.skip({"-", "_", " "});
  if (!hour || before.size() > longest_connecting_word ||
      (!needs_seconds && !cursor.skip({".", ":", "h", "时", "時"}))) {
    return std::nullopt;
  }
  const auto minute = cursor.take_number(2, 2);
  TextCursor ahead = cursor;
  const auto second =
      ahead.skip({".", ":", "-", "_", " ", "m", "分"}) ? ahead.take_number(2, 2) : std::nullopt;
  if (second) {
    cursor = ahead;
  }
  if (!minute || (needs_seconds && !second)) {
    return std::nullopt;
  }
  return ClockReading{*hour, *minute, second.value_or(0)};
}

/// Whether `after` starts with a word such as "pm", and not merely with its letters.
bool starts_with_word(TextCursor after, std::initializer_list<std::string_view> spellings) {
  after.skip({" ", "_", "-", "\u202f", "\u00a0"});
  return after.skip(spellings) &&
         (after.is_at_end() || after.rest().front() < 'a' || after.rest().front() > 'z');
}

int hour_of_day(int hour, std::string_view before, const TextCursor& after) {
  constexpr int noon = 12;
  if (hour > noon) {
    return hour;
  }
  if (starts_with_word(after, {"pm", "p.m", "p. m"}) ||
      holds_any(before, {"下午", "晚上", "午後", "오후"})) {
    return hour % noon + noon;
  }
  if (starts_with_word(after, {"am", "a.m", "a. m"}) ||
      holds_any(before, {"上午", "凌晨", "午前", "오전"})) {
    return hour % noon;
  }
  return hour;
}

std::optional<seconds> time_after_day(TextCursor cursor) {
  const std::string_view before = cursor.take_until_digit();
  const bool is_compact = cursor.digits_ahead() > 2;
  const auto reading =
      is_compact ? take_compact_time(cursor, before) : take_separated_time(cursor, before);
  if (!reading) {
    return std::nullopt;
  }
  // After a camera's "121500", "am" is more likely the start of a German title.
  const bool keeps_hour = is_compact && reading->hour == 12;
  const int hour = keeps_hour ? reading->hour : hour_of_day(reading->hour, before, cursor);
  return time_of_day(hour, reading->minute, reading->second);
}

std::optional<DateClaim> date_at(TextCursor cursor, ClockKind kind_of_time) {
  const auto day =
      cursor.digits_ahead() == 4 ? take_separated_day(cursor) : take_compact_day(cursor);
  if (!day) {
    return std::nullopt;
  }
  const bool must_have_time = cursor.digits_ahead() > 0;
  const auto time = time_after_day(cursor);
  const seconds clock = *day + time.value_or(seconds(0));
  if ((must_have_time && !time) || !is_believable(clock)) {
    return std::nullopt;
  }
  return DateClaim{DateSource::file_name, time ? kind_of_time : ClockKind::local_day, clock};
}

}  // namespace

std::optional<DateClaim> date_in_name(std::string_view path) {
  const std::string name = ascii_lower(name_of(path));
  if (const auto time = chat_app_time(name); time && is_believable(*time)) {
    return DateClaim{DateSource::file_name, ClockKind::utc, *time};
  }
  if (is_random_identifier(stem_of(name))) {
    return std::nullopt;
  }
  const ClockKind kind_of_time = name.starts_with("pxl_") ? ClockKind::utc : ClockKind::local;
  for (TextCursor cursor(name); !cursor.is_at_end(); cursor.skip_digits()) {
    cursor.take_until_digit();
    if (const auto date = date_at(cursor, kind_of_time)) {
      return date;
    }
  }
  return std::nullopt;
}

MediaKind kind_in_name(std::string_view path) {
  const std::string name = ascii_lower(name_of(path));
  if (holds_any(name, {"screenshot", "screen shot", "bildschirmfoto", "capture d", "captura de",
                       "schermafbeelding", "schermata", "zrzut ekranu", "Снимок экрана", "截屏",
                       "截图", "截圖", "屏幕快照", "スクリーンショット", "스크린샷"})) {
    return MediaKind::screenshot;
  }
  if (name.starts_with("pano_") || holds_any(name, {".pano.", "-pano.", ".photosphere."})) {
    return MediaKind::panorama;
  }
  return starts_with_word(TextCursor(name), {"scanned", "scan"}) ? MediaKind::scan
                                                                 : MediaKind::photo;
}

}  // namespace shoebox
