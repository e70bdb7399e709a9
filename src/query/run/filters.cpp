#include "query/run/filters.h"

#include <algorithm>
#include <array>

#include "catalog/row_sets.h"
#include "query/run/indexes/chronology.h"
#include "query/run/indexes/geography.h"

namespace shoebox {
namespace {

using namespace std::chrono_literals;

/// The hours of each covered day that count. An eve is celebrated past its midnight.
ClockRange hours_of(const When& when) {
  if (when.clock) {
    return *when.clock;
  }
  const bool is_eve = when.holiday && when.holiday->ends_with("-eve");
  return {0h, is_eve ? 24h + 5h : 24h};
}

/// The rows within those hours of a covered day. Hours reach into the next day at most, and never
/// into the one before.
RowSet rows_in_hours(const Chronology& chronology, std::span<const Day> covered, ClockRange hours) {
  std::vector<TimeColumn::Stretch> stretches;
  for (const Day day : covered) {
    stretches.push_back({seconds_at(day + std::max(hours.from, 0min)),
                         seconds_at(day + std::min<std::chrono::minutes>(hours.until, 48h))});
  }
  return chronology.local().within(stretches);
}

/// Adds what a calendar selects among `rows`.
void select_in_locality(const Chronology& chronology, const When& when, const Locality& locality,
                        const RowSet& rows, Selection& selection) {
  Calendar calendar(when, locality);
  std::vector<Day> covered;
  std::optional<Day> last_tried;
  for (const Day day : chronology.days()) {
    for (const Day tried : {day - std::chrono::days(1), day}) {
      if (std::exchange(last_tried, tried) != tried && calendar.covers(tried)) {
        covered.push_back(tried);
      }
    }
  }
  const ClockRange hours = hours_of(when);
  const RowSet timed = rows - chronology.day_only();
  const RowSet within = rows_in_hours(chronology, covered, hours) & timed;
  selection.matches |= within & chronology.dated();
  selection.doubtful |= within - chronology.dated();
  if (when.clock) {
    constexpr auto margin = 30min;
    selection.doubtful |=
        rows_in_hours(chronology, covered, {hours.from - margin, hours.until + margin}) & timed;
  }
  if (const RowSet untimed = rows & chronology.day_only(); !untimed.isEmpty()) {
    (when.clock ? selection.doubtful : selection.matches) |=
        rows_in_hours(chronology, covered, {0h, 24h}) & untimed;
  }
}

void select_in_country(Life& life, const When& when, const Locality& locality, const RowSet& rows,
                       Selection& selection) {
  const Chronology& chronology = Chronology::of(life);
  const bool other_hemisphere = !locality.is_southern;
  const RowSet opposite =
      when.season ? rows & Geography::of(life).with_seasons_of(other_hemisphere) : RowSet{};
  select_in_locality(chronology, when, locality, rows - opposite, selection);
  if (!opposite.isEmpty()) {
    select_in_locality(chronology, when, {other_hemisphere, locality.country_code}, opposite,
                       selection);
  }
}

RowSet rows_just_outside(Life& life, Position town_centre, const RowSet& elsewhere) {
  constexpr double outskirts_kilometres = 5;
  constexpr double surely_beyond_degrees = 0.046;
  const RowSet level = Geography::of(life).between_latitudes(
      town_centre.latitude - surely_beyond_degrees, town_centre.latitude + surely_beyond_degrees,
      elsewhere);
  return rows_where(level, [&snapshot = life.snapshot(), town_centre](Row row) {
    return kilometres_between(town_centre, *snapshot.moment(row).position) < outskirts_kilometres;
  });
}

}  // namespace

Selection select_by_time(Life& life, LibraryPlaces& places, const When& when) {
  const Snapshot& snapshot = life.snapshot();
  Selection selection;
  const Locality home = when.season || when.holiday ? places.home() : Locality{};
  select_in_country(life, when, home, snapshot.all(), selection);
  if (when.holiday) {
    // Abroad, a holiday may be kept on the local date as well as on the one at home.
    for (const PlaceId country : places.countries()) {
      const Locality abroad{home.is_southern,
                            std::string(World::get().place(country).country_code)};
      if (abroad.country_code != home.country_code) {
        select_in_country(life, when, abroad, snapshot.in_place(country), selection);
      }
    }
  }
  selection.doubtful -= selection.matches;
  return selection;
}

Selection select_by_place(Life& life, const LibraryPlaces& places, const InPlace& place) {
  const Snapshot& snapshot = life.snapshot();
  const std::vector<PlaceId> meant = places.meaning_of(place.name).places;
  Selection selection;
  for (const PlaceId id : meant) {
    selection.matches |= snapshot.in_place(id);
  }
  const RowSet elsewhere = snapshot.all() - selection.matches;
  for (const PlaceId id : meant) {
    if (const Place town = World::get().place(id); town.kind <= PlaceKind::town) {
      selection.doubtful |= rows_just_outside(life, town.centre, elsewhere);
    }
  }
  const Chronology& chronology = Chronology::of(life);
  const std::vector<DayCount> days_there = chronology.count_by_day(selection.matches);
  const RowSet on_days_there = chronology.on_days([&days_there](Day day) {
    return std::ranges::binary_search(days_there, day, {}, &DayCount::day);
  });
  selection.doubtful |= (on_days_there & elsewhere) - Geography::of(life).located();
  return selection;
}

}  // namespace shoebox
