#pragma once

#include <optional>
#include <string>
#include <vector>

#include "answer/inquiry.h"
#include "answer/verdict.h"

namespace shoebox::answer {

/// Parts photos by day, trip, city…, in the order first met. Photos that have none are left out.
/// Months, weekdays, seasons and hours gather the photos of every year. Each counts its moments.
std::vector<Share> shares_by(Inquiry& inquiry, Unit unit, const RowSet& rows);

/// How many moments, days, times… some photos are of.
std::size_t count_of(Inquiry& inquiry, Unit unit, const RowSet& rows);

/// Counts each share in `measure`, and puts the largest first.
void rank(Inquiry& inquiry, std::vector<Share>& shares, Unit measure);

/// What a question's "most", "least" or "twice" keeps of some ranked shares.
std::vector<Share> picked(const Question& question, std::vector<Share> ranked);

/// "Most photos" is told by moments, and "usually" by times.
Unit measure_of(const Question& question);

/// The labels joined by " and ", as an answer has them.
std::string labels_of(const std::vector<Share>& shares);
RowSet rows_of(const std::vector<Share>& shares);

/// From the first to the last day; empty when no photo has a date.
std::optional<DateRange> days_of(Inquiry& inquiry, const RowSet& rows);

/// "2021-07-14".
std::string iso_day(Day day);

/// "14 July 2021", or "14 July 2021 to 19 July 2021".
std::string spoken(const DateRange& days);

/// "1 city", "3 cities".
std::string counted(std::uint64_t count, Unit unit);

}  // namespace shoebox::answer
