#include "query/run/keys.h"

#include <algorithm>
#include <unordered_map>

#include "catalog/row_sets.h"
#include "life/people/people.h"
#include "life/people/people_index.h"
#include "life/story/story.h"
#include "query/run/spots.h"
#include "world/world.h"

namespace shoebox {
namespace {

/// By row: the id of its group. Every id fits, since every row does.
using IdColumn = std::vector<std::int32_t>;
constexpr std::int32_t no_group = INT32_MIN;

GroupId calendar_id(Key key, Day day) {
  if (key == Key::day) {
    return day.time_since_epoch().count();
  }
  if (key == Key::week) {
    constexpr std::chrono::days monday_to_epoch{3};
    return std::chrono::floor<std::chrono::weeks>(day.time_since_epoch() + monday_to_epoch).count();
  }
  const auto date = civil(day);
  const int year = static_cast<int>(date.year());
  return key == Key::year ? year : 12 * year + static_cast<int>(unsigned{date.month()}) - 1;
}

GroupId episode_or_burst(const Episodes& episodes, const Episodes& bursts, Row row) {
  if (const auto index = episodes.index_of(row)) {
    return *index;
  }
  const auto burst = bursts.index_of(row);
  return -1 - GroupId{burst ? bursts.all[*burst].rows.front() : row};
}

bool is_individual(Key key) {
  return key == Key::person || key == Key::thing;
}

std::vector<Group> individuals_in(Life& life, Key key, const RowSet& rows) {
  std::vector<Group> groups;
  for (const PersonIndex index : PeopleIndex::of(life).seen_in(rows)) {
    const Person& person = life.people().everyone[index];
    if ((person.kind == PersonKind::human) == (key == Key::person)) {
      groups.push_back({static_cast<GroupId>(index), person.seen & rows});
    }
  }
  return groups;
}

template <typename IdOf>
IdColumn column_of(const Snapshot& snapshot, const RowSet& rows, IdOf id_of) {
  IdColumn ids(snapshot.row_limit(), no_group);
  for_each_row(rows, [&](Row row) { ids[row] = static_cast<std::int32_t>(id_of(row)); });
  return ids;
}

IdColumn column_of_places(const Snapshot& snapshot, PlaceKind kind) {
  const World& world = World::get();
  std::vector<PlaceId> places;
  std::ranges::copy_if(snapshot.places(), std::back_inserter(places),
                       [&](PlaceId place) { return world.place(place).kind == kind; });
  // Where two hold a photo, the larger is the one that people mean.
  std::ranges::stable_sort(places, {}, [&](PlaceId id) { return world.place(id).population; });
  IdColumn ids(snapshot.row_limit(), no_group);
  for (const PlaceId place : places) {
    for_each_row(snapshot.in_place(place),
                 [&](Row row) { ids[row] = static_cast<std::int32_t>(place); });
  }
  return ids;
}

IdColumn column_of_dates(Life& life, Key key) {
  const Chronology& chronology = Chronology::of(life);
  return column_of(life.snapshot(), chronology.dated(),
                   [&](Row row) { return calendar_id(key, day_at(chronology.local()[row])); });
}

IdColumn column_of_episodes(Life& life, const Episodes& episodes) {
  const Episodes& bursts = life.story().bursts;
  return column_of(life.snapshot(), life.snapshot().all(),
                   [&](Row row) { return episode_or_burst(episodes, bursts, row); });
}

/// A photo in no trip has its day, if `has_days`.
IdColumn column_of_trips(Life& life, bool has_days) {
  constexpr GroupId days_before_trips = 10'000'000;
  const Episodes& trips = life.story().trips;
  const Chronology& chronology = Chronology::of(life);
  return column_of(life.snapshot(), chronology.dated(), [&](Row row) -> GroupId {
    if (const auto trip = trips.index_of(row)) {
      return *trip;
    }
    return has_days ? calendar_id(Key::day, day_at(chronology.local()[row])) - days_before_trips
                    : no_group;
  });
}

IdColumn make_column(Life& life, Key key) {
  const Snapshot& snapshot = life.snapshot();
  switch (key) {
    case Key::burst:
      return column_of_episodes(life, life.story().bursts);
    case Key::event:
      return column_of_episodes(life, life.story().events);
    case Key::visit:
      return column_of_episodes(life, life.story().visits);
    case Key::trip:
    case Key::occasion:
      return column_of_trips(life, key == Key::occasion);
    case Key::day:
    case Key::week:
    case Key::month:
    case Key::year:
      return column_of_dates(life, key);
    case Key::place:
      return number_spots(snapshot, no_group);
    case Key::city:
    case Key::country:
      return column_of_places(snapshot, key == Key::city ? PlaceKind::town : PlaceKind::country);
    case Key::photo:
    case Key::person:
    case Key::thing:
      break;
  }
  return column_of(snapshot, snapshot.all(), [](Row row) { return row; });
}

struct IdColumns {
  static constexpr Basis basis = Basis::story;
  std::map<Key, IdColumn> by_key;
};

const IdColumn& ids_by_row(Life& life, Key key) {
  auto& columns = life.kept<IdColumns>().by_key;
  const auto known = columns.find(key);
  return known != columns.end() ? known->second
                                : columns.emplace(key, make_column(life, key)).first->second;
}

/// Calls `visit(id, rows)` for each run of neighbouring rows that are in one group.
template <typename Visit>
void for_each_run(const IdColumn& ids, std::span<const Row> rows, Visit visit) {
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    const std::int32_t id = ids[rows[first]];
    while (end < rows.size() && ids[rows[end]] == id) {
      ++end;
    }
    if (id != no_group) {
      visit(id, rows.subspan(first, end - first));
    }
  }
}

/// A merge sort, since most are in order already.
void sort_extents(std::vector<Extent>& extents, auto Extent::* field) {
  if (!std::ranges::is_sorted(extents, {}, field)) {
    std::ranges::stable_sort(extents, {}, field);
  }
}

std::vector<Extent> joined_by_id(std::vector<Extent> runs) {
  sort_extents(runs, &Extent::id);
  std::size_t count = 0;
  for (const Extent& run : runs) {
    if (count == 0 || runs[count - 1].id != run.id) {
      runs[count++] = run;
    } else {
      Extent& whole = runs[count - 1];
      whole = {run.id, std::min(whole.first, run.first), std::max(whole.last, run.last)};
    }
  }
  runs.resize(count);
  return runs;
}

}  // namespace

Extent extent_of(GroupId id, std::span<const Row> rows, const TimeColumn& times) {
  Extent extent{.id = id};
  for (const Row row : rows) {
    extent.first = std::min(extent.first, {times[row], row});
    if (times[row] != TimeColumn::none) {
      extent.last = std::max(extent.last.value_or(INT64_MIN), times[row]);
    }
  }
  return extent;
}

std::vector<Extent> Keys::extents(Key key, const RowSet& rows) {
  const TimeColumn& times = Chronology::of(life_).instants();
  std::vector<Extent> found;
  if (is_individual(key)) {
    for (const Group& group : individuals_in(life_, key, rows)) {
      found.push_back(extent_of(group.id, list_of(group.rows), times));
    }
  } else {
    for_each_run(ids_by_row(life_, key), list_of(rows), [&](GroupId id, std::span<const Row> run) {
      found.push_back(extent_of(id, run, times));
    });
    found = joined_by_id(std::move(found));
  }
  sort_extents(found, &Extent::first);
  return found;
}

std::vector<Group> Keys::group(Key key, const RowSet& rows) {
  std::vector<Group> groups;
  std::unordered_map<GroupId, std::size_t> places;
  for (const Extent& extent : extents(key, rows)) {
    if (is_individual(key)) {
      groups.push_back({extent.id, life_.people().everyone[extent.id].seen & rows});
    } else {
      places.emplace(extent.id, groups.size());
      groups.push_back({extent.id});
    }
  }
  if (!places.empty()) {
    for_each_run(ids_by_row(life_, key), list_of(rows), [&](GroupId id, std::span<const Row> run) {
      groups[places.at(id)].rows.addMany(run.size(), run.data());
    });
  }
  return groups;
}

std::size_t Keys::count(Key key, const RowSet& rows) {
  if (is_individual(key)) {
    return individuals_in(life_, key, rows).size();
  }
  const IdColumn& ids = ids_by_row(life_, key);
  RowSetBuilder met;
  std::int32_t last = no_group;
  for_each_row(rows, [&](Row row) {
    if (ids[row] != last && ids[row] != no_group) {
      last = ids[row];
      met.add(static_cast<std::uint32_t>(std::int64_t{last} - no_group));
    }
  });
  return met.take().cardinality();
}

RowSet Keys::photos_of(Key key, std::vector<GroupId> ids) {
  if (is_individual(key) || ids.empty()) {
    RowSet rows;
    for (const GroupId id : ids) {
      rows |= life_.people().everyone.at(id).seen;
    }
    return rows;
  }
  std::ranges::sort(ids);
  const IdColumn& column = ids_by_row(life_, key);
  std::int32_t last = no_group;
  bool is_wanted = false;
  return rows_where(life_.snapshot().all(), [&](Row row) {
    if (column[row] != last) {
      last = column[row];
      is_wanted = last != no_group && last >= ids.front() && last <= ids.back() &&
                  std::ranges::binary_search(ids, last);
    }
    return is_wanted;
  });
}

}  // namespace shoebox
