#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace shoebox {

/// Degrees north and east, on WGS 84.
struct Position {
  double latitude = 0;
  double longitude = 0;

  bool operator==(const Position&) const = default;
};

/// The great-circle distance.
inline double kilometres_between(Position from, Position to) {
  constexpr double earth_radius = 6371.0;
  constexpr double radians = std::numbers::pi / 180;
  const double north = std::sin((to.latitude - from.latitude) * radians / 2);
  const double east = std::sin((to.longitude - from.longitude) * radians / 2);
  const double shrinkage = std::cos(from.latitude * radians) * std::cos(to.latitude * radians);
  const double haversine = north * north + shrinkage * east * east;
  return 2 * earth_radius * std::asin(std::sqrt(std::min(1.0, haversine)));
}

}  // namespace shoebox
