#include "query/grounding/library_places.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace shoebox {
namespace {

/// When one namesake lies inside another, people mean the country (Luxembourg), else the island,
/// else the town rather than the county or state named after it (New York).
int precedence(PlaceKind kind) {
  switch (kind) {
    case PlaceKind::continent:
    case PlaceKind::country:
      return 4;
    case PlaceKind::region:
      return 3;
    case PlaceKind::town:
      return 2;
    case PlaceKind::province:
      return 1;
    case PlaceKind::county:
    case PlaceKind::district:
      break;
  }
  return 0;
}

bool lies_in(PlaceId inner, PlaceId outer) {
  return std::ranges::count(World::get().places_around(inner), outer) > 0;
}

bool is_eclipsed(const NamedPlace& candidate, const std::vector<NamedPlace>& namesakes) {
  const Place place = World::get().place(candidate.id);
  return std::ranges::any_of(namesakes, [&](const NamedPlace& namesake) {
    const Place rival = World::get().place(namesake.id);
    // A famous place keeps its name from the other names of lesser ones.
    if (!candidate.is_main_name) {
      return namesake.is_main_name && rival.is_famous && !place.is_famous;
    }
    // An island may be only part of its province (Hawaii), so both count.
    if (rival.kind == PlaceKind::region && place.kind == PlaceKind::province) {
      return false;
    }
    // A village does not take the name of the famous province around it.
    return namesake.is_main_name && (rival.is_famous || !place.is_famous) &&
           precedence(rival.kind) > precedence(place.kind) &&
           (lies_in(rival.id, place.id) || lies_in(place.id, rival.id));
  });
}

}  // namespace

bool has_own_seasons(Position position) {
  constexpr double equatorial_belt_degrees = 10;
  return std::abs(position.latitude) > equatorial_belt_degrees;
}

bool LibraryPlaces::has(PlaceId place) const {
  return std::ranges::binary_search(snapshot_.places(), place);
}

PlaceMeaning LibraryPlaces::meaning_of(std::string_view name) const {
  const std::vector<NamedPlace> namesakes = World::get().places_named(name);
  for (const bool is_main_name : {true, false}) {
    std::vector<PlaceId> held;
    for (const NamedPlace& namesake : namesakes) {
      if (namesake.is_main_name == is_main_name && has(namesake.id) &&
          !is_eclipsed(namesake, namesakes)) {
        held.push_back(namesake.id);
      }
    }
    if (!held.empty()) {
      return {.places = held, .is_in_library = true, .is_main_name = is_main_name};
    }
  }
  for (const NamedPlace& namesake : namesakes) {
    if (!is_eclipsed(namesake, namesakes)) {
      return {.places = {namesake.id}, .is_main_name = namesake.is_main_name};
    }
  }
  return {};
}

std::vector<GuessedPlace> LibraryPlaces::guess(std::string_view name) {
  if (!guesser_) {
    guesser_.emplace(snapshot_.places());
  }
  return guesser_->guess(name);
}

std::vector<PlaceId> LibraryPlaces::countries() const {
  std::vector<PlaceId> found;
  std::ranges::copy_if(snapshot_.places(), std::back_inserter(found), [](PlaceId place) {
    return World::get().place(place).kind == PlaceKind::country;
  });
  return found;
}

std::optional<PlaceId> LibraryPlaces::home_country() {
  return found_home().country;
}

const Locality& LibraryPlaces::home() {
  return found_home().locality;
}

const LibraryPlaces::Home& LibraryPlaces::found_home() {
  if (home_) {
    return *home_;
  }
  // A sample tells as well as the whole, and keeps the cost flat in a large library.
  constexpr Row sample_size = 20000;
  RowSet sample;
  for (Row row = 0; row < snapshot_.row_limit(); row += 1 + snapshot_.row_limit() / sample_size) {
    sample.add(row);
  }

  Home home;
  std::size_t most_days = 0;
  for (const PlaceId country : countries()) {
    std::set<Day> days;
    double latitude_sum = 0;
    for (const Row row : snapshot_.in_place(country) & sample) {
      const Moment moment = snapshot_.moment(row);
      days.insert(std::chrono::floor<std::chrono::days>(moment.local));
      latitude_sum += moment.position.value_or(Position{}).latitude;
    }
    if (days.size() > most_days) {
      most_days = days.size();
      home = {country, {latitude_sum < 0, std::string(World::get().place(country).country_code)}};
    }
  }
  return home_.emplace(std::move(home));
}

}  // namespace shoebox
