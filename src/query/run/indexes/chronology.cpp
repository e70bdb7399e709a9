#include "query/run/indexes/chronology.h"

#include <algorithm>

#include "catalog/row_sets.h"
#include "life/events.h"

namespace shoebox {

std::optional<std::chrono::sys_seconds> time_of(const Moment& moment) {
  if (moment.precision == TimePrecision::weak) {
    return std::nullopt;
  }
  return instant_of(moment) + std::chrono::hours(moment.precision == TimePrecision::day ? 12 : 0);
}

Chronology::Chronology(const Snapshot& snapshot) {
  std::vector local(snapshot.row_limit(), TimeColumn::none);
  std::vector instants(snapshot.row_limit(), TimeColumn::none);
  day_only_ = rows_where(snapshot.all(), [&](Row row) {
    const Moment moment = snapshot.moment(row);
    local[row] = seconds_at(moment.local);
    if (const auto time = time_of(moment)) {
      instants[row] = time->time_since_epoch().count();
    }
    if (const Day day = day_at(local[row]); days_.empty() || day != days_.back()) {
      days_.push_back(day);
    }
    return moment.precision == TimePrecision::day;
  });
  local_ = TimeColumn(std::move(local));
  instants_ = TimeColumn(std::move(instants));
  std::ranges::sort(days_);
  days_.erase(std::ranges::unique(days_).begin(), days_.end());
}

RowSet Chronology::on_days(const std::function<bool(Day)>& is_wanted) const {
  std::vector<TimeColumn::Stretch> stretches;
  for (const Day day : days_) {
    if (is_wanted(day)) {
      stretches.push_back({seconds_at(day), seconds_at(day + std::chrono::days(1))});
    }
  }
  return local_.within(stretches);
}

std::vector<DayCount> Chronology::count_by_day(const RowSet& rows) const {
  std::vector<DayCount> runs;
  for_each_row(rows, [&](Row row) {
    if (const Day day = day_at(local_[row]); runs.empty() || runs.back().day != day) {
      runs.push_back({day});
    }
    ++runs.back().count;
  });
  std::ranges::sort(runs, {}, &DayCount::day);
  std::vector<DayCount> counts;
  for (const DayCount& run : runs) {
    if (counts.empty() || counts.back().day != run.day) {
      counts.push_back({run.day});
    }
    counts.back().count += run.count;
  }
  return counts;
}

std::optional<DateRange> Chronology::dates_of(const RowSet& rows) const {
  std::int64_t first = INT64_MAX;
  std::int64_t last = INT64_MIN;
  for_each_row(rows, [&](Row row) {
    if (instants_[row] != TimeColumn::none) {
      first = std::min(first, local_[row]);
      last = std::max(last, local_[row]);
    }
  });
  return first <= last ? std::optional(DateRange{day_at(first), day_at(last)}) : std::nullopt;
}

}  // namespace shoebox
