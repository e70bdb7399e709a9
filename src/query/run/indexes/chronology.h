#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include "life/life.h"
#include "query/plan/when.h"
#include "query/run/indexes/time_column.h"

namespace shoebox {

/// When a photo was taken, the world over; noon when only the day is known. Empty when it has no
/// date of its own.
std::optional<std::chrono::sys_seconds> time_of(const Moment& moment);

struct DayCount {
  Day day;
  std::uint64_t count = 0;
};

/// Finds photos by their times.
class Chronology {
 public:
  static constexpr Basis basis = Basis::photos;

  static const Chronology& of(Life& life) { return life.kept<Chronology>(life.snapshot()); }
  explicit Chronology(const Snapshot& snapshot);

  /// What the clock on the wall showed, or for a photo without a date, its file's time.
  [[nodiscard]] const TimeColumn& local() const { return local_; }
  /// As time_of() has them.
  [[nodiscard]] const TimeColumn& instants() const { return instants_; }

  [[nodiscard]] const RowSet& dated() const { return instants_.known(); }
  /// Those with a date, but no clock time.
  [[nodiscard]] const RowSet& day_only() const { return day_only_; }

  // The rest go by local(), and give days in ascending order.

  [[nodiscard]] const std::vector<Day>& days() const { return days_; }
  [[nodiscard]] RowSet on_days(const std::function<bool(Day)>& is_wanted) const;
  /// Leaves out the days that have none of the rows.
  [[nodiscard]] std::vector<DayCount> count_by_day(const RowSet& rows) const;
  /// From the first to the last day; empty when none of the rows has a date.
  [[nodiscard]] std::optional<DateRange> dates_of(const RowSet& rows) const;

 private:
  TimeColumn local_;
  TimeColumn instants_;
  RowSet day_only_;
  std::vector<Day> days_;
};

inline std::int64_t seconds_at(std::chrono::local_seconds time) {
  return time.time_since_epoch().count();
}

inline Day day_at(std::int64_t local_seconds) {
  return Day(std::chrono::floor<std::chrono::days>(std::chrono::seconds(local_seconds)));
}

}  // namespace shoebox
