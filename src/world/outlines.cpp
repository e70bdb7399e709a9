#include "world/outlines.h"

#include <cmath>

#include "world/world_file.h"

namespace shoebox {
namespace {

using namespace world_format;

/// Twelve nautical miles, in kilometres.
constexpr double territorial_waters = 22;
constexpr double row_height = kilometres_in_a_degree / run_rows_per_degree;

/// The runs on either side of a column. One of them is the nearest, as land does not overlap.
std::span<const Run> land_beside(int row, int column) {
  const auto runs = WorldFile::get().row<Run>(Section::land, Section::land_rows, row);
  const auto after = std::ranges::upper_bound(runs, column, {}, &Run::west);
  return {after == runs.begin() ? after : after - 1, after == runs.end() ? after : after + 1};
}

}  // namespace

double kilometres_in_a_degree_east(Position position) {
  constexpr double least_share = 0.01;
  const double share = std::cos(position.latitude * std::numbers::pi / 180);
  return kilometres_in_a_degree * std::max(share, least_share);
}

std::optional<Landfall> nearest_land(Position position) {
  const int row = static_cast<int>((position.latitude + 90) * run_rows_per_degree);
  const int column = static_cast<int>((position.longitude + 180) * run_columns_per_degree);
  const double column_width = kilometres_in_a_degree_east(position) / run_columns_per_degree;
  std::optional<Landfall> nearest;
  double least_distance = territorial_waters;
  for (int rows_away = 0; rows_away * row_height < least_distance; ++rows_away) {
    for (const int other_row : {row - rows_away, row + rows_away}) {
      for (const Run& run : land_beside(other_row, column)) {
        const int shore = std::clamp<int>(column, run.west, run.east);
        const double distance = std::hypot((shore - column) * column_width, rows_away * row_height);
        if (distance < least_distance) {
          least_distance = distance;
          nearest = Landfall{.division = run.place, .row = other_row, .column = shore};
        }
      }
    }
  }
  return nearest;
}

std::vector<PlaceId> regions_at(const Landfall& point) {
  std::vector<PlaceId> regions;
  for (const Run& run :
       WorldFile::get().row<Run>(Section::regions, Section::region_rows, point.row)) {
    // The two layers round a shared coast differently, by up to a column.
    if (run.west > point.column + 1) {
      break;
    }
    if (run.east >= point.column - 1) {
      regions.push_back(run.place);
    }
  }
  return regions;
}

}  // namespace shoebox
