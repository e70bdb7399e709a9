#pragma once

#include <optional>
#include <vector>

#include "records/identifiers.h"
#include "records/position.h"

namespace shoebox {

constexpr double kilometres_in_a_degree = 111.2;

/// The length of a degree of longitude at a position. Never zero, even at a pole.
double kilometres_in_a_degree_east(Position position);

/// A point on land. Outlines are good to a kilometre or two.
struct Landfall {
  /// The province or county whose outline holds it.
  PlaceId division{};
  int row = 0;
  int column = 0;
};

/// The position itself where it is on land, or else the nearest coast within territorial waters.
std::optional<Landfall> nearest_land(Position position);

/// The islands, ranges, lakes and other regions that hold a point.
std::vector<PlaceId> regions_at(const Landfall& point);

}  // namespace shoebox
