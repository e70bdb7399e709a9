#include "query/run/time_steps.h"

#include <algorithm>
#include <set>

#include "catalog/row_sets.h"

namespace shoebox {
namespace {

using Times = std::vector<std::int64_t>;

/// Each once.
Times sorted_times(const Chronology& chronology, const RowSet& rows) {
  Times times;
  for_each_row(rows & chronology.dated(),
               [&](Row row) { times.push_back(chronology.instants()[row]); });
  if (!std::ranges::is_sorted(times)) {
    std::ranges::stable_sort(times);
  }
  times.erase(std::ranges::unique(times).begin(), times.end());
  return times;
}

/// Where some steps lead from the far end of each run of consecutive numbers.
std::vector<GroupId> stepped_from(const std::set<GroupId>& numbers, int steps) {
  std::vector<GroupId> reached;
  for (const GroupId number : numbers) {
    if (!numbers.contains(number + (steps > 0 ? 1 : -1))) {
      reached.push_back(number + steps);
    }
  }
  return reached;
}

}  // namespace

RowSet photos_beside(const Chronology& chronology, const Beside& beside, const RowSet& anchor) {
  const Times times = sorted_times(chronology, anchor);
  std::vector<TimeColumn::Stretch> stretches;
  if (beside.within) {
    const std::int64_t reach = std::chrono::seconds(*beside.within).count();
    for (auto time = times.begin(); time != times.end(); ++time) {
      if (beside.is_after && (time + 1 == times.end() || time[1] - *time > reach)) {
        stretches.push_back({*time + 1, *time + reach + 1});
      } else if (!beside.is_after && (time == times.begin() || *time - time[-1] > reach)) {
        stretches.push_back({*time - reach, *time});
      }
    }
  } else if (!times.empty()) {
    stretches.push_back(beside.is_after ? TimeColumn::Stretch{.from = times.back() + 1}
                                        : TimeColumn::Stretch{.until = times.front()});
  }
  return chronology.instants().within(stretches);
}

RowSet photos_between(const Chronology& chronology, const RowSet& first, const RowSet& second) {
  const Times first_times = sorted_times(chronology, first);
  const Times second_times = sorted_times(chronology, second);
  Times times;
  std::ranges::set_union(first_times, second_times, std::back_inserter(times));
  const auto leads = [&](std::int64_t from_first, std::int64_t from_second) {
    return std::ranges::binary_search(first_times, from_first) &&
           std::ranges::binary_search(second_times, from_second);
  };
  std::vector<TimeColumn::Stretch> stretches;
  for (std::size_t next = 1; next < times.size(); ++next) {
    if (leads(times[next - 1], times[next]) || leads(times[next], times[next - 1])) {
      stretches.push_back({times[next - 1] + 1, times[next]});
    }
  }
  return chronology.instants().within(stretches);
}

RowSet photos_shifted(const Chronology& chronology, Keys& keys, const Shift& shift,
                      const RowSet& anchor) {
  std::set<GroupId> met;
  for (const Extent& extent : keys.extents(shift.key, anchor & chronology.dated())) {
    met.insert(extent.id);
  }
  if (shift.key >= Key::day && shift.key <= Key::year) {
    return keys.photos_of(shift.key, stepped_from(met, shift.steps));
  }
  const std::vector<Extent> in_order = keys.extents(shift.key, chronology.dated());
  std::set<GroupId> numbers;
  for (GroupId number = 0; number < std::ssize(in_order); ++number) {
    if (met.contains(in_order[number].id)) {
      numbers.insert(numbers.end(), number);
    }
  }
  std::vector<GroupId> reached;
  for (const GroupId number : stepped_from(numbers, shift.steps)) {
    if (number >= 0 && number < std::ssize(in_order)) {
      reached.push_back(in_order[number].id);
    }
  }
  return keys.photos_of(shift.key, std::move(reached)) & chronology.dated();
}

}  // namespace shoebox
