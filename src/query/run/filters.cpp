#include "query/run/filters.h"

#include <algorithm>
#include <array>
#include <set>

namespace shoebox {
namespace {

using namespace std::chrono_literals;

Day day_of(std::chrono::local_seconds time) {
  return std::chrono::floor<std::chrono::days>(time);
}

/// The hours of each covered day that count. An eve is celebrated past its midnight.
ClockRange hours_of(const When& when) {
  if (when.clock) {
    return *when.clock;
  }
  const bool is_eve = when.holiday && when.holiday->ends_with("-eve");
  return {0h, is_eve ? 24h + 5h : 24h};
}

bool falls_within(Calendar& calendar, const ClockRange& hours, std::chrono::local_seconds time) {
  const auto counts_for = [&](Day day) {
    return day + hours.from <= time && time < day + hours.until && calendar.covers(day);
  };
  return counts_for(day_of(time)) || counts_for(day_of(time) - std::chrono::days(1));
}

void select_in_country(const Snapshot& snapshot, const When& when, const Locality& locality,
                       const RowSet& candidates, Selection& selection) {
  constexpr auto margin = 30min;
  const ClockRange hours = hours_of(when);
  const ClockRange wider_hours{hours.from - margin, hours.until + margin};
  std::array<Calendar, 2> by_hemisphere{Calendar(when, {false, locality.country_code}),
                                        Calendar(when, {true, locality.country_code})};
  for (const Row row : candidates) {
    const Moment moment = snapshot.moment(row);
    const bool is_southern = moment.position && has_own_seasons(*moment.position)
                                 ? moment.position->latitude < 0
                                 : locality.is_southern;
    Calendar& calendar = by_hemisphere.at(is_southern ? 1 : 0);
    if (moment.precision == TimePrecision::day) {
      if (calendar.covers(day_of(moment.local))) {
        (when.clock ? selection.doubtful : selection.matches).add(row);
      }
    } else if (falls_within(calendar, hours, moment.local)) {
      (moment.precision == TimePrecision::weak ? selection.doubtful : selection.matches).add(row);
    } else if (when.clock && falls_within(calendar, wider_hours, moment.local)) {
      selection.doubtful.add(row);
    }
  }
}

bool is_just_outside(const std::vector<Position>& town_centres, Position position) {
  constexpr double outskirts_kilometres = 5;
  constexpr double surely_beyond_degrees = 0.1;
  return std::ranges::any_of(town_centres, [position](Position centre) {
    return std::abs(centre.latitude - position.latitude) < surely_beyond_degrees &&
           kilometres_between(centre, position) < outskirts_kilometres;
  });
}

}  // namespace

Selection select_by_time(const Snapshot& snapshot, LibraryPlaces& places, const When& when,
                         const RowSet& candidates) {
  Selection selection;
  const Locality home = when.season || when.holiday ? places.home() : Locality{};
  select_in_country(snapshot, when, home, candidates, selection);
  if (when.holiday) {
    // Abroad, a holiday may be kept on the local date as well as on the one at home.
    for (const PlaceId country : places.countries()) {
      const Locality abroad{home.is_southern,
                            std::string(World::get().place(country).country_code)};
      if (abroad.country_code != home.country_code) {
        const RowSet there = snapshot.in_place(country) & candidates;
        select_in_country(snapshot, when, abroad, there, selection);
      }
    }
  }
  selection.doubtful -= selection.matches;
  return selection;
}

Selection select_by_place(const Snapshot& snapshot, const LibraryPlaces& places,
                          const InPlace& place, const RowSet& candidates) {
  RowSet there;
  std::vector<Position> town_centres;
  for (const PlaceId id : places.meaning_of(place.name).places) {
    there |= snapshot.in_place(id);
    if (const Place meant = World::get().place(id); meant.kind <= PlaceKind::town) {
      town_centres.push_back(meant.centre);
    }
  }
  std::set<Day> days_there;
  for (const Row row : there) {
    days_there.insert(day_of(snapshot.moment(row).local));
  }

  Selection selection{.matches = there & candidates};
  for (const Row row : candidates - there) {
    const Moment moment = snapshot.moment(row);
    if (moment.position ? is_just_outside(town_centres, *moment.position)
                        : days_there.contains(day_of(moment.local))) {
      selection.doubtful.add(row);
    }
  }
  return selection;
}

Selection select_located(const Snapshot& snapshot, const RowSet& candidates) {
  Selection selection;
  for (const Row row : candidates) {
    if (snapshot.moment(row).position) {
      selection.matches.add(row);
    }
  }
  return selection;
}

}  // namespace shoebox
