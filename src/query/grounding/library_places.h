#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "catalog/snapshot.h"
#include "query/grounding/calendar.h"
#include "world/place_guesser.h"
#include "world/world.h"

namespace shoebox {

/// What a name means in one library.
struct PlaceMeaning {
  /// The library's places of that name or, if it has none, the best known one elsewhere. Empty
  /// when no place is called that.
  std::vector<PlaceId> places;
  bool is_in_library = false;
  bool is_main_name = false;
};

/// Whether a latitude is far enough from the equator to have seasons of its own.
bool has_own_seasons(Position position);

/// The world as one library knows it. The snapshot must outlive it. One caller at a time.
class LibraryPlaces {
 public:
  explicit LibraryPlaces(const Snapshot& snapshot) : snapshot_(snapshot) {}

  [[nodiscard]] bool has(PlaceId place) const;

  [[nodiscard]] PlaceMeaning meaning_of(std::string_view name) const;

  /// The library's places, and famous ones, that a name nearly fits.
  [[nodiscard]] std::vector<GuessedPlace> guess(std::string_view name);

  [[nodiscard]] std::vector<PlaceId> countries() const;

  /// The country with photos on the most days; empty when no photo has a position.
  [[nodiscard]] std::optional<PlaceId> home_country();
  [[nodiscard]] const Locality& home();

 private:
  struct Home {
    std::optional<PlaceId> country;
    Locality locality;
  };

  const Home& found_home();

  const Snapshot& snapshot_;
  std::optional<PlaceGuesser> guesser_;
  std::optional<Home> home_;
};

}  // namespace shoebox
