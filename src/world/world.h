#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "records/identifiers.h"
#include "records/position.h"

namespace shoebox {

/// From small to large. A region is an island, a range or another area that is not administrative.
enum class PlaceKind { district, town, county, province, region, country, continent };

struct Place {
  PlaceId id{};
  PlaceKind kind = PlaceKind::town;
  /// In English where it has an English name.
  std::string_view name;
  /// ISO 3166 letters; empty for a place that spans countries.
  std::string_view country_code;
  Position centre;
  std::uint32_t population = 0;
  /// Known the world over, so that its bare name in a sentence is a place.
  bool is_famous = false;
};

struct NamedPlace {
  PlaceId id{};
  /// True for its English, local or Chinese name; false for the noisy other names.
  bool is_main_name = false;
};

/// What is true for everyone: places and their time zones. Opening it maps one file and costs
/// almost nothing. Thread-safe; its string views live as long as the program.
class World {
 public:
  static const World& get();

  /// Changes whenever place ids or the result of places_at() may change.
  [[nodiscard]] std::uint64_t version() const;

  [[nodiscard]] Place place(PlaceId id) const;

  /// Every place that holds the position, smallest first. Empty on the open sea.
  [[nodiscard]] std::vector<PlaceId> places_at(Position position) const;

  /// The larger places that hold this one, smallest first.
  [[nodiscard]] std::vector<PlaceId> places_around(PlaceId id) const;

  /// For people: "Holborn, London, United Kingdom". Empty on the open sea.
  [[nodiscard]] std::string describe(Position position) const;

  /// The places called exactly this, whatever the case, accents, punctuation or Chinese script,
  /// and with or without a suffix such as 市. The best known comes first.
  [[nodiscard]] std::vector<NamedPlace> places_named(std::string_view name) const;

  /// The places that an adjective such as "Spanish" refers to.
  [[nodiscard]] std::vector<PlaceId> places_of_adjective(std::string_view adjective) const;

  /// The IANA name of the zone at a position, such as "Europe/Berlin".
  [[nodiscard]] std::optional<std::string_view> time_zone_at(Position position) const;

  /// Local time minus UTC, at a position, when its clocks showed `time`.
  [[nodiscard]] std::optional<std::chrono::minutes> utc_offset(
      Position position, std::chrono::local_seconds time) const;
  [[nodiscard]] std::optional<std::chrono::minutes> utc_offset(Position position,
                                                               std::chrono::sys_seconds time) const;
};

}  // namespace shoebox
