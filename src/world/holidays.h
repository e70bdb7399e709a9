#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shoebox {

/// The days from `first` to `last`, both included.
struct DaySpan {
  std::chrono::local_days first;
  std::chrono::local_days last;

  bool operator==(const DaySpan&) const = default;
};

/// The key of the holiday called this in English, Chinese or its own country's language, as plans
/// spell it: "Xmas" and 圣诞节 give "christmas". A key is also a name of itself.
std::optional<std::string> holiday_named(std::string_view name);

/// When a holiday was celebrated in a year, with its eve where that is part of it. A holiday
/// resolves everywhere: the country (ISO 3166 letters, or empty) only settles differing dates.
/// A span belongs to the year of its main day. Empty when the year is beyond the table.
std::vector<DaySpan> holiday_spans(std::string_view key, std::chrono::year year,
                                   std::string_view country_code);

}  // namespace shoebox
