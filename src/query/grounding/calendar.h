#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "query/plan/when.h"
#include "world/holidays.h"

namespace shoebox {

/// What seasons and holidays depend on.
struct Locality {
  bool is_southern = false;
  /// ISO 3166 letters; empty when unknown.
  std::string country_code;
};

YearlyRange months_of(Season season, bool is_southern);

/// Tells which days a When covers in one locality, leaving its clock aside. One caller at a time.
class Calendar {
 public:
  Calendar(When when, Locality locality);

  [[nodiscard]] bool covers(Day day);

  /// The nearest unbroken run of covered days that has a day at or before `from`, or at or after
  /// it. Empty when there is none within the years that a leap day may be away.
  [[nodiscard]] std::optional<DateRange> run_up_to(Day from);
  [[nodiscard]] std::optional<DateRange> run_from(Day from);

 private:
  [[nodiscard]] bool is_holiday(Day day);
  [[nodiscard]] std::optional<DateRange> nearest_run(Day from, std::chrono::days step);

  When when_;
  Locality locality_;
  /// With whole years, "New Year 2023" is the holiday of that year, even where it starts in 2022.
  std::optional<DateRange> holiday_years_;
  std::map<std::chrono::year, std::vector<DaySpan>> holidays_;
};

}  // namespace shoebox
