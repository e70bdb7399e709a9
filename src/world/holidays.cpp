#include "world/holidays.h"

#include <array>

#include "world/folding.h"
#include "world/world_file.h"

namespace shoebox {
namespace {

using namespace world_format;

/// Words that may follow any holiday's name without changing what it means.
constexpr auto endings =
    std::to_array<std::string_view>({" day", " festival", " holiday", " holidays", " break", "假期",
                                     "小长假", "长假", "期间", "佳节", "节"});

/// As in 春节假期期间.
constexpr int most_endings = 3;

std::string_view without_ending(std::string_view name) {
  for (const std::string_view ending : endings) {
    if (name.ends_with(ending)) {
      return name.substr(0, name.size() - ending.size());
    }
  }
  return name;
}

std::chrono::local_days day_numbered(std::int32_t number) {
  return std::chrono::local_days(std::chrono::days(number));
}

}  // namespace

std::optional<std::string> holiday_named(std::string_view name) {
  const WorldFile& file = WorldFile::get();
  const std::string key = name_key(name);
  std::string_view rest = key;
  if (constexpr std::string_view article = "the "; rest.starts_with(article)) {
    rest.remove_prefix(article.size());
  }
  for (int dropped = 0; dropped <= most_endings; ++dropped) {
    const auto found = file.find(Section::holiday_names, &HolidayName::name, rest);
    if (!found.empty()) {
      return std::string(file.text(found.front().key));
    }
    const std::string_view shorter = without_ending(rest);
    if (shorter == rest) {
      break;
    }
    rest = shorter;
  }
  return std::nullopt;
}

std::vector<DaySpan> holiday_spans(std::string_view key, std::chrono::year year,
                                   std::string_view country_code) {
  const WorldFile& file = WorldFile::get();
  const auto calendars = file.find(Section::holiday_calendars, &HolidayCalendar::key, key);
  if (calendars.empty()) {
    return {};
  }
  const auto local = std::ranges::find(calendars, country_code, [&](const HolidayCalendar& entry) {
    return file.text(entry.country);
  });
  const HolidayCalendar& calendar = local != calendars.end() ? *local : calendars.front();
  const auto all_years = file.records<HolidaySpan>(Section::holiday_spans, calendar.spans);
  std::vector<DaySpan> spans;
  for (const HolidaySpan& span :
       std::ranges::equal_range(all_years, static_cast<int>(year), {}, &HolidaySpan::year)) {
    spans.push_back({day_numbered(span.first), day_numbered(span.last)});
  }
  return spans;
}

}  // namespace shoebox
