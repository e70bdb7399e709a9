#include <chrono>

#include "world/locating.h"
#include "world/world.h"
#include "world/world_file.h"

namespace shoebox {
namespace {

using namespace world_format;

/// The zone of the nearest town in the same province, or else of the largest around it.
const Zone* zone_at(Position position) {
  const WorldFile& file = WorldFile::get();
  const Location location = locate(position);
  std::vector<PlaceId> places;
  if (const auto town = location.settlement ? location.settlement : location.neighbour) {
    places.push_back(*town);
  } else if (location.land) {
    const auto holders = file.around(location.land->division);
    places.push_back(location.land->division);
    places.insert(places.end(), holders.begin(), holders.end());
  }
  for (const PlaceId id : places) {
    if (const std::uint16_t zone = file.place(id).zone; zone != no_zone) {
      return &file.records<Zone>(Section::zones)[zone];
    }
  }
  return nullptr;
}

/// The offset of the last change that `start_of` puts at or before `time`.
template <typename Start>
std::optional<std::chrono::minutes> offset_at(Position position, std::chrono::seconds time,
                                              const Start& start_of) {
  const Zone* zone = zone_at(position);
  if (zone == nullptr) {
    return std::nullopt;
  }
  const auto changes =
      WorldFile::get().records<OffsetChange>(Section::offset_changes, zone->changes);
  const auto next = std::ranges::upper_bound(changes.subspan(1), time.count(), {}, start_of);
  return std::chrono::round<std::chrono::minutes>(std::chrono::seconds(std::prev(next)->offset));
}

}  // namespace

std::optional<std::string_view> World::time_zone_at(Position position) const {
  const Zone* zone = zone_at(position);
  return zone != nullptr ? std::optional(WorldFile::get().text(zone->name)) : std::nullopt;
}

std::optional<std::chrono::minutes> World::utc_offset(Position position,
                                                      std::chrono::local_seconds time) const {
  // An hour that the clocks skipped takes the offset before it, and a repeated hour the one after.
  return offset_at(position, time.time_since_epoch(),
                   [](const OffsetChange& change) { return change.since + change.offset; });
}

std::optional<std::chrono::minutes> World::utc_offset(Position position,
                                                      std::chrono::sys_seconds time) const {
  return offset_at(position, time.time_since_epoch(), &OffsetChange::since);
}

}  // namespace shoebox
