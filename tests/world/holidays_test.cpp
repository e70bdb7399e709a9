#include "world/holidays.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "case_table.h"
#include "world/world_file.h"

namespace shoebox {
namespace {

using namespace std::chrono;

std::vector<std::string> days_of(const std::vector<DaySpan>& spans) {
  std::vector<std::string> days;
  for (const DaySpan& span : spans) {
    for (const year_month_day date : {year_month_day(span.first), year_month_day(span.last)}) {
      days.push_back(fmt::format("{}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                                 unsigned{date.day()}));
    }
  }
  return days;
}

TEST(Holidays, FallOnTheDaysThatPeopleMean) {
  const auto cases = read_cases("holidays.tsv");
  ASSERT_FALSE(cases.empty());
  for (const auto& fields : cases) {
    for (const std::string& name : split(fields.at(0), ',')) {
      const auto spans = holiday_spans(holiday_named(name).value_or(""), year(std::stoi(fields[2])),
                                       fields[1] == "-" ? "" : fields[1]);
      EXPECT_EQ(days_of(spans), split(fields.at(3), ',')) << name << " in " << fields[1];
    }
  }
}

TEST(Holidays, EverydayWordsAreNone) {
  for (const char* word :
       {"labour",   "spring",         "mother",       "mothers",    "may",
        "national", "boxing",         "children",     "lantern",    "dragon boat",
        "day",      "holiday",        "festival",     "the",        "",
        "节",       "母亲",           "儿童",         "劳动",       "spring break",
        "family",   "summer holiday", "independence", "sports day", "family day"}) {
    EXPECT_EQ(holiday_named(word), std::nullopt) << word;
  }
}

TEST(Holidays, EveryKeyNamesItselfAndIsPlain) {
  using namespace world_format;
  const WorldFile& file = WorldFile::get();
  for (const auto& calendar : file.records<HolidayCalendar>(Section::holiday_calendars)) {
    const std::string_view key = file.text(calendar.key);
    EXPECT_EQ(holiday_named(key), key);
    EXPECT_EQ(key.find_first_not_of("abcdefghijklmnopqrstuvwxyz-"), std::string::npos) << key;
  }
}

TEST(Holidays, UnknownKeysAndYearsHaveNoSpans) {
  EXPECT_TRUE(holiday_spans("christmas", 1949y, "").empty());
  EXPECT_TRUE(holiday_spans("christmas", 2078y, "").empty());
  EXPECT_TRUE(holiday_spans("no-such-day", 2020y, "US").empty());
}

}  // namespace
}  // namespace shoebox
