#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "catalog/row_sets.h"
#include "operations/commands/browsing/browsing.h"
#include "operations/commands/browsing/grid.h"
#include "operations/workspace.h"
#include "query/plan/notation.h"
#include "world/atlas.h"

namespace shoebox {
namespace {

/// In pixels. A whole number of them go round the world at any zoom.
constexpr double cell_side = 64;
constexpr double most_pixels = 3e7;
constexpr int deepest_zoom = 22;
constexpr double farthest_longitude = 3600;

[[noreturn]] void refuse_box() {
  throw Error(ErrorKind::bad_input,
              "A box is SOUTH,WEST,NORTH,EAST in degrees, such as 36.5,-10,42.5,-6.");
}

MapView view_of_box(std::string_view box) {
  std::array<double, 4> edges{};
  if (std::ranges::count(box, ',') != std::ssize(edges) - 1) {
    refuse_box();
  }
  for (double& edge : edges) {
    box.remove_prefix(std::min(box.find_first_not_of(' '), box.size()));
    const std::string_view number = box.substr(0, box.find(','));
    const auto [end, failure] = std::from_chars(number.begin(), number.end(), edge);
    const bool is_in_range = std::abs(edge) <= farthest_longitude;
    if (failure != std::errc{} || end != number.end() || !is_in_range) {
      refuse_box();
    }
    box.remove_prefix(std::min(number.size() + 1, box.size()));
  }
  auto [south, west, north, east] = edges;
  if (south > north) {
    refuse_box();
  }
  east += east < west ? 360 * std::ceil((west - east) / 360) : 0;
  return {{std::clamp(north, -90.0, 90.0), west}, {std::clamp(south, -90.0, 90.0), east}};
}

MapView view_in(const Arguments& arguments) {
  const auto box = arguments.text("--box");
  MapView view = box ? view_of_box(*box) : MapView{};
  const std::int64_t zoom = arguments.whole_number("--zoom").value_or(view.zoom);
  if (zoom < 0 || zoom > deepest_zoom) {
    throw Error(ErrorKind::bad_input, fmt::format("The zoom must be from 0 to {}.", deepest_zoom));
  }
  view.zoom = static_cast<int>(zoom);
  return view.within(most_pixels);
}

struct Cluster {
  RowSetBuilder rows;
  std::int64_t count = 0;
  Position sum;
  InArea bounds{90, 180, -90, -180};

  void add(Row row, Position position) {
    rows.add(row);
    ++count;
    sum = {sum.latitude + position.latitude, sum.longitude + position.longitude};
    bounds = {std::min(bounds.south, position.latitude), std::min(bounds.west, position.longitude),
              std::max(bounds.north, position.latitude), std::max(bounds.east, position.longitude)};
  }

  [[nodiscard]] bool surrounds(Position position) const {
    return bounds.south <= position.latitude && position.latitude <= bounds.north &&
           bounds.west <= position.longitude && position.longitude <= bounds.east;
  }

  JsonObject& add_bounds(JsonObject& object) const {
    return count == 0
               ? object.text_or_null("bounds", "")
               : object.reals("bounds", {bounds.south, bounds.west, bounds.north, bounds.east}, 6);
  }
};

using Cell = std::pair<std::int64_t, std::int64_t>;

Cell cell_at(Position position, int zoom) {
  const MapPoint point = project(position, zoom);
  return {std::floor(point.down / cell_side), std::floor(point.right / cell_side)};
}

/// Sorts photos into the cells of a view. Projecting a position is slow, and most need none: they
/// lie amid the last one's cluster, or beyond a latitude that was out of view.
class Clustering {
 public:
  explicit Clustering(const MapView& view)
      : zoom_(view.zoom),
        top_left_(cell_at(view.north_west, zoom_)),
        bottom_right_(cell_at(view.south_east, zoom_)),
        round_world_(static_cast<std::int64_t>(world_width_at(zoom_) / cell_side)) {}

  void add(Row row, Position position) {
    if (position.latitude >= above_ || position.latitude <= below_) {
      return;
    }
    if (last_ == nullptr || !last_->surrounds(position)) {
      last_ = cluster_at(position);
    }
    if (last_ != nullptr) {
      last_->add(row, position);
    }
  }

  std::map<Cell, Cluster> clusters;

 private:
  /// Null when it is out of view.
  Cluster* cluster_at(Position position) {
    const Cell cell = cell_at(position, zoom_);
    const auto [top, left] = top_left_;
    const auto [bottom, right] = bottom_right_;
    if (cell.first < top || cell.first > bottom) {
      (cell.first < top ? above_ : below_) = position.latitude;
      return nullptr;
    }
    const std::int64_t from_left =
        ((cell.second - left) % round_world_ + round_world_) % round_world_;
    return from_left <= right - left ? &clusters[cell] : nullptr;
  }

  int zoom_;
  Cell top_left_;
  Cell bottom_right_;
  std::int64_t round_world_;
  double above_ = HUGE_VAL;
  double below_ = -HUGE_VAL;
  Cluster* last_ = nullptr;
};

/// The smallest town or larger place that holds nearly all of them.
std::string place_of(const RowSet& rows, const Snapshot& snapshot) {
  constexpr double nearly_all = 0.8;
  Row middle = 0;
  rows.select(rows.cardinality() / 2, &middle);
  std::string name;
  for (const PlaceId id : World::get().places_at(snapshot.moment(middle).position.value())) {
    const Place place = World::get().place(id);
    const bool spans_countries = place.kind == PlaceKind::region && place.country_code.empty();
    if (place.kind == PlaceKind::district || place.kind == PlaceKind::county || spans_countries) {
      continue;
    }
    if (name.empty() &&
        snapshot.in_place(id).and_cardinality(rows) >= nearly_all * rows.cardinality()) {
      name = place.name;
    } else if (!name.empty() && place.kind == PlaceKind::country && place.name != name) {
      return fmt::format("{}, {}", name, place.name);
    }
  }
  return name;
}

Outcome give_clusters(Workspace& workspace, const Arguments& arguments, Reply& reply) {
  const MapView view = view_in(arguments);
  Life& life = workspace.life();
  const Snapshot& snapshot = life.snapshot();
  Cluster all;
  Clustering in_view(view);
  for_each_row(planned_rows(workspace, arguments), [&](Row row) {
    if (const std::optional<Position> position = snapshot.moment(row).position) {
      all.add(row, *position);
      in_view.add(row, *position);
    }
  });
  const Plan plan = parse_plan(arguments.text("--plan").value_or("all()"));
  std::vector<JsonObject> objects;
  for (auto& [cell, cluster] : in_view.clusters) {
    const RowSet rows = cluster.rows.take();
    const std::int64_t count = cluster.count;
    cluster.add_bounds(objects.emplace_back())
        .real("lat", cluster.sum.latitude / count, 6)
        .real("lon", cluster.sum.longitude / count, 6)
        .integer("count", count)
        .integer("cover", cover_of(rows, life))
        .text_or_null("place", place_of(rows, snapshot))
        .text("plan", print_plan(all_of({plan, {cluster.bounds}})));
  }
  JsonObject object;
  reply.add(all.add_bounds(object).integer("total", all.count).objects("clusters", objects), {});
  return Outcome::done;
}

JsonObject place_object(const Place& place, Position position) {
  return JsonObject()
      .text("name", place.name)
      .text_or_null("chinese", chinese_name(place.id))
      .real("lat", position.latitude, 4)
      .real("lon", position.longitude, 4);
}

Outcome give_outlines(Workspace& /*workspace*/, const Arguments& arguments, Reply& reply) {
  const MapView view = view_in(arguments);
  const auto ring_object = [&view](const std::vector<Position>& ring) {
    std::vector<double> points;
    for (const Position point : ring) {
      points.insert(points.end(), {point.longitude, point.latitude});
    }
    constexpr int first_zoom_with_fine_pixels = 5;
    return JsonObject().reals("points", points, view.zoom < first_zoom_with_fine_pixels ? 2 : 3);
  };
  const auto country_object = [&](const CountryOutline& outline) {
    const Place country = World::get().place(outline.country);
    return place_object(country, country.centre)
        .text("code", country.country_code)
        .objects("rings", outline.rings, ring_object);
  };
  const auto town_object = [](const MapLabel& label) {
    const Place town = World::get().place(label.town);
    return place_object(town, label.position).integer("population", town.population);
  };
  reply.add(JsonObject()
                .objects("countries", outlines_in(view), country_object)
                .objects("towns", towns_in(view), town_object),
            {});
  return Outcome::done;
}

}  // namespace

std::vector<Operation> map_operations() {
  const Parameter box{"--box", "SOUTH,WEST,NORTH,EAST in degrees. Default: the world"};
  const Parameter zoom{"--zoom", "At 0 the world is 256 pixels wide, and each step doubles that",
                       ParameterKind::whole_number};
  return {{.name = "map",
           .summary = "Gather the photos in a view of the map into clusters",
           .parameters = {box, zoom, plan_parameter()},
           .run = give_clusters,
           .offered = Offered::programs_only},
          {.name = "map outlines",
           .summary = "Give the outlines of countries, and the main towns, in a view of the map",
           .parameters = {box, zoom},
           .run = give_outlines,
           .offered = Offered::programs_only}};
}

}  // namespace shoebox
