#include "catalog/write/timeline.h"

#include <algorithm>

#include "catalog/sql/columns.h"

namespace shoebox {

std::optional<Timeline::Stretch> Timeline::take_changed_stretch(std::chrono::seconds longest_gap) {
  const auto change = database_.number("SELECT min(instant) FROM ungrouped");
  if (!change) {
    return std::nullopt;
  }

  std::int64_t start = *change;
  auto earlier =
      database_.query("SELECT instant FROM items WHERE instant < ? ORDER BY instant DESC", start);
  while (earlier.next() && start - earlier.integer(0) <= longest_gap.count()) {
    start = earlier.integer(0);
  }

  Stretch stretch;
  std::int64_t end = *change;
  // Ties are broken by facts before ids, so that the order of import does not matter.
  auto items = database_.query(
      "SELECT instant, id, local_time, precision, utc_offset, latitude, longitude FROM items"
      " WHERE instant >= ? ORDER BY instant, latitude, longitude, local_time, fingerprint, id",
      start);
  while (items.next() && items.integer(0) - end <= longest_gap.count()) {
    end = std::max(end, items.integer(0));
    stretch.items.push_back(ItemId{items.integer(1)});
    stretch.moments.push_back(sql::read_moment(items, 2));
  }
  database_.run("DELETE FROM ungrouped WHERE instant <= ?", end);
  return stretch;
}

void Timeline::place(ItemId item, std::optional<ItemId> event,
                     const std::optional<Position>& estimate) {
  const auto changed = database_.number(
      "UPDATE items SET (event, estimated_latitude, estimated_longitude) = (?2, ?3, ?4)"
      " WHERE id = ?1 AND (event, estimated_latitude, estimated_longitude) IS NOT (?2, ?3, ?4)"
      " RETURNING id",
      item, event, sql::latitude_of(estimate), sql::longitude_of(estimate));
  if (changed) {
    database_.run("INSERT OR IGNORE INTO unpublished VALUES (?)", item);
  }
}

}  // namespace shoebox
