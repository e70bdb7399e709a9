#include "world/locating.h"

#include <cmath>
#include <vector>

#include "world/world_file.h"

namespace shoebox {
namespace {

using namespace world_format;

/// The distance to a town across a border is doubled, but by no more kilometres than this.
/// Outlines may be off by as much, so a town that is clearly nearer still wins.
constexpr double border_penalty = 2;

/// A town across a border keeps only this share of its reach.
constexpr double foreign_reach_share = 0.6;

/// Leaving a photo out of its town is worse than also listing it under the next one, so a second
/// town counts when its claim is within this factor of the best.
constexpr double rival_factor = 1.2;

/// Open land between a small town and a city, such as an airport, goes by the city's name too.
constexpr double city_rival_factor = 1.7;
constexpr std::uint32_t city_population = 250'000;
/// The outer kilometres of a town's reach.
constexpr double open_land_width = 4;

/// How far to look for a town that tells the county and the time zone, in kilometres.
constexpr std::array neighbour_distances{longest_reach, 100.0, 300.0};

/// A town's claim to a position.
struct Claim {
  PlaceId id{};
  double distance = 0;
  /// Lower is stronger.
  double cost = 0;
  /// False in the open land at the edge of the town's reach.
  bool is_built_up = false;
};

/// Calls `visit(id, site, squared distance)` for at least the sites within `kilometres`.
template <typename Visitor>
void visit_sites(Position position, double kilometres, const Visitor& visit) {
  const WorldFile& file = WorldFile::get();
  const Site* first_site = file.records<Site>(Section::sites).data();
  const double degree_east = kilometres_in_a_degree_east(position);
  const double half_width = std::min(kilometres / degree_east, 180.0);
  const auto row_at = [&](double north) {
    const double latitude = position.latitude + north / kilometres_in_a_degree;
    return static_cast<int>((latitude + 90) * site_rows_per_degree);
  };
  // The same meridian under its other number finds the sites across the date line.
  const double wrapped = position.longitude - std::copysign(360.0, position.longitude);
  for (const double longitude : {position.longitude, wrapped}) {
    if (std::abs(longitude) - half_width > 180) {
      continue;
    }
    for (int row = row_at(-kilometres); row <= row_at(kilometres); ++row) {
      const auto sites = file.row<Site>(Section::sites, Section::site_rows, row);
      auto site = std::ranges::lower_bound(sites, longitude - half_width, {}, &Site::longitude);
      for (; site != sites.end() && site->longitude <= longitude + half_width; ++site) {
        const double north = (site->latitude - position.latitude) * kilometres_in_a_degree;
        const double east = (site->longitude - longitude) * degree_east;
        visit(static_cast<PlaceId>(&*site - first_site), *site, north * north + east * east);
      }
    }
  }
}

/// The largest place of a kind that is, or holds, this one.
std::optional<PlaceId> largest_of_kind(PlaceId id, PlaceKind kind) {
  const WorldFile& file = WorldFile::get();
  std::optional<PlaceId> found = file.kind(id) == kind ? std::optional(id) : std::nullopt;
  for (const PlaceId holder : file.around(id)) {
    if (file.kind(holder) == kind) {
      found = holder;
    }
  }
  return found;
}

PlaceId whole_town(PlaceId id) {
  return largest_of_kind(id, PlaceKind::town).value_or(id);
}

/// Whether a town is in the country of a division, and in its province if it has one.
bool is_on_same_side(PlaceId town, PlaceId division) {
  const WorldFile& file = WorldFile::get();
  if (file.place(town).country != file.place(division).country) {
    return false;
  }
  const auto province = largest_of_kind(division, PlaceKind::province);
  const auto holders = file.around(town);
  return !province || std::ranges::find(holders, *province) != holders.end();
}

/// The strongest comes first.
std::vector<Claim> claims_to(Position position, const std::optional<Landfall>& land) {
  std::vector<Claim> claims;
  visit_sites(position, longest_reach, [&](PlaceId id, const Site& site, double squared_distance) {
    if (squared_distance > site.reach * site.reach) {
      return;
    }
    const double distance = std::sqrt(squared_distance);
    const bool is_built_up = distance <= site.reach - open_land_width;
    if (!land || is_on_same_side(id, land->division)) {
      claims.push_back({id, distance, distance / site.pull, is_built_up});
    } else if (distance <= foreign_reach_share * site.reach) {
      claims.push_back(
          {id, distance, (distance + std::min(distance, border_penalty)) / site.pull, is_built_up});
    }
  });
  std::ranges::sort(claims, {}, &Claim::cost);
  return claims;
}

/// A city's centre outweighs the districts near it, which still hold their own streets.
PlaceId smallest_settlement(const std::vector<Claim>& claims) {
  const WorldFile& file = WorldFile::get();
  const PlaceId strongest = claims.front().id;
  const Claim* nearest_part = nullptr;
  for (const Claim& claim : claims) {
    const auto holders = file.around(claim.id);
    const bool is_part = file.kind(claim.id) == PlaceKind::district &&
                         std::ranges::find(holders, strongest) != holders.end();
    if (is_part && (nearest_part == nullptr || claim.distance < nearest_part->distance)) {
      nearest_part = &claim;
    }
  }
  return nearest_part != nullptr ? nearest_part->id : strongest;
}

/// The largest of the other towns with a claim nearly as strong.
std::optional<PlaceId> rival_town(const std::vector<Claim>& claims) {
  const WorldFile& file = WorldFile::get();
  const Claim& strongest = claims.front();
  const PlaceRecord& winner = file.place(whole_town(strongest.id));
  const bool is_open_land = !strongest.is_built_up && winner.population < city_population;
  std::optional<PlaceId> rival;
  for (const Claim& claim : claims) {
    if (claim.cost > city_rival_factor * strongest.cost) {
      break;
    }
    const PlaceId id = whole_town(claim.id);
    const PlaceRecord& town = file.place(id);
    const bool is_close = claim.cost <= rival_factor * strongest.cost ||
                          (is_open_land && town.population >= city_population);
    const bool is_largest = !rival || town.population > file.place(*rival).population;
    if (is_close && is_largest && &town != &winner && town.country == winner.country) {
      rival = id;
    }
  }
  return rival;
}

/// Without land, only a town close by counts: it stands on an island too small to be drawn.
std::optional<PlaceId> nearest_town(Position position, const std::optional<Landfall>& land) {
  for (const double limit : neighbour_distances) {
    std::optional<PlaceId> nearest;
    double least = limit * limit;
    visit_sites(position, limit, [&](PlaceId id, const Site&, double squared_distance) {
      if (squared_distance < least && (!land || is_on_same_side(id, land->division))) {
        least = squared_distance;
        nearest = id;
      }
    });
    if (nearest || !land) {
      return nearest;
    }
  }
  return std::nullopt;
}

}  // namespace

Location locate(Position position) {
  const bool is_on_earth = std::abs(position.latitude) <= 90 && std::abs(position.longitude) <= 180;
  if (!is_on_earth) {
    return {};
  }
  Location location{.land = nearest_land(position)};
  const std::vector<Claim> claims = claims_to(position, location.land);
  if (claims.empty()) {
    location.neighbour = nearest_town(position, location.land);
  } else {
    location.settlement = smallest_settlement(claims);
    location.rival = rival_town(claims);
  }
  return location;
}

}  // namespace shoebox
