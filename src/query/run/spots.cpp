#include "query/run/spots.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <vector>

#include "catalog/row_sets.h"

namespace shoebox {
namespace {

constexpr double spot_radius_km = 0.4;
constexpr double degrees_in_radius = spot_radius_km / 111;

struct SpotCentre {
  Position position;
  std::int32_t number = 0;
};

/// The centres so far, by band of latitude, and within one by longitude.
using Centres = std::unordered_map<int, std::vector<SpotCentre>>;

int band_of(Position position) {
  return static_cast<int>(std::floor(position.latitude / degrees_in_radius));
}

auto first_centre_from(const std::vector<SpotCentre>& band, double longitude) {
  return std::ranges::lower_bound(
      band, longitude, {}, [](const SpotCentre& centre) { return centre.position.longitude; });
}

std::optional<std::int32_t> nearest_spot(const Centres& centres, Position position) {
  const double shrinkage = std::max(0.01, std::cos(position.latitude * std::numbers::pi / 180));
  const double reach = degrees_in_radius / shrinkage;
  std::optional<std::int32_t> nearest;
  double shortest = spot_radius_km;
  for (int number = band_of(position) - 1; number <= band_of(position) + 1; ++number) {
    const auto band = centres.find(number);
    if (band == centres.end()) {
      continue;
    }
    for (auto next = first_centre_from(band->second, position.longitude - reach);
         next != band->second.end() && next->position.longitude <= position.longitude + reach;
         ++next) {
      if (std::abs(next->position.latitude - position.latitude) > degrees_in_radius) {
        continue;
      }
      if (const double distance = kilometres_between(next->position, position);
          distance <= shortest) {
        shortest = distance;
        nearest = next->number;
      }
    }
  }
  return nearest;
}

}  // namespace

std::vector<std::int32_t> number_spots(const Snapshot& snapshot, std::int32_t nowhere) {
  std::vector numbers(snapshot.row_limit(), nowhere);
  Centres centres;
  std::int32_t count = 0;
  for_each_row(snapshot.all(), [&](Row row) {
    const auto position = snapshot.moment(row).position;
    if (!position) {
      return;
    }
    const auto nearest = nearest_spot(centres, *position);
    numbers[row] = nearest.value_or(count);
    if (!nearest) {
      std::vector<SpotCentre>& band = centres[band_of(*position)];
      band.insert(first_centre_from(band, position->longitude), {*position, count++});
    }
  });
  return numbers;
}

}  // namespace shoebox
