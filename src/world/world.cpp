#include "world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "world/locating.h"
#include "world/world_file.h"

namespace shoebox {
namespace {

/// Collects places without repeats.
class PlaceList {
 public:
  void add(PlaceId id) {
    if (std::ranges::find(places_, id) == places_.end()) {
      places_.push_back(id);
    }
  }

  void add_around(PlaceId id, PlaceKind smallest = PlaceKind::district) {
    for (const PlaceId holder : file_->around(id)) {
      if (file_->kind(holder) >= smallest) {
        add(holder);
      }
    }
  }

  void add_regions(const Landfall& land) {
    for (const PlaceId region : regions_at(land)) {
      add(region);
    }
  }

  /// Adds Beijing to all of its province, and Singapore to all of its country.
  void add_same_cities() {
    const std::vector<PlaceId> divisions = places_;
    for (const PlaceId division : divisions) {
      if (const PlaceId city = file_->place(division).same_city; city != world_format::no_place) {
        add(city);
      }
    }
  }

  /// Within a kind, places stay in the order in which they were added.
  std::vector<PlaceId> smallest_first() && {
    std::ranges::stable_sort(places_, {}, [this](PlaceId id) { return file_->kind(id); });
    return std::move(places_);
  }

 private:
  const WorldFile* file_ = &WorldFile::get();
  std::vector<PlaceId> places_;
};

std::vector<PlaceId> places_of(const Location& location) {
  PlaceList places;
  if (location.settlement) {
    places.add(*location.settlement);
    places.add_around(*location.settlement);
  } else if (location.neighbour) {
    places.add_around(*location.neighbour, PlaceKind::county);
  }
  if (location.land) {
    if (!location.settlement) {
      places.add(location.land->division);
      places.add_around(location.land->division);
    }
    places.add_regions(*location.land);
  }
  places.add_same_cities();
  if (location.rival) {
    places.add(*location.rival);
  }
  return std::move(places).smallest_first();
}

}  // namespace

const World& World::get() {
  static const World world;
  return world;
}

std::uint64_t World::version() const {
  // Raise this with any change to the code that alters what places_at() returns.
  constexpr std::uint64_t rules_version = 1;
  return WorldFile::get().version() + rules_version;
}

Place World::place(PlaceId id) const {
  const WorldFile& file = WorldFile::get();
  const world_format::PlaceRecord& record = file.place(id);
  const std::size_t code_length = record.country[0] == '\0' ? 0 : record.country.size();
  return {
      .id = id,
      .kind = file.kind(id),
      .name = file.text(record.name),
      .country_code = {record.country.data(), code_length},
      .centre = {record.latitude, record.longitude},
      .population = record.population,
      .is_famous = record.is_famous,
  };
}

std::vector<PlaceId> World::places_at(Position position) const {
  return places_of(locate(position));
}

std::vector<PlaceId> World::places_around(PlaceId id) const {
  const Place inner = place(id);
  PlaceList places;
  places.add_around(id);
  if (inner.kind <= PlaceKind::town) {
    if (const auto land = nearest_land(inner.centre)) {
      places.add_regions(*land);
    }
    places.add_same_cities();
  }
  std::vector<PlaceId> larger = std::move(places).smallest_first();
  std::erase(larger, id);
  return larger;
}

std::string World::describe(Position position) const {
  Location location = locate(position);
  location.rival.reset();
  const std::vector<PlaceId> places = places_of(location);
  std::vector<std::string_view> names;
  const auto add_first = [&](PlaceKind kind) {
    const auto found = std::ranges::find(places, kind, [&](PlaceId id) { return place(id).kind; });
    if (found == places.end()) {
      return false;
    }
    if (const auto name = place(*found).name; std::ranges::find(names, name) == names.end()) {
      names.push_back(name);
    }
    return true;
  };
  add_first(PlaceKind::district);
  if (!add_first(PlaceKind::town)) {
    add_first(PlaceKind::county);
    add_first(PlaceKind::province);
  }
  add_first(PlaceKind::country);
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace shoebox
