#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "life/life.h"
#include "query/plan/plan.h"
#include "query/run/indexes/chronology.h"

namespace shoebox {

/// Tells the groups of one key apart. Days count from 1970, weeks from the Monday before, and
/// months and years from the year 0. An episode has its place in the story, a city or country its
/// PlaceId, and a person their PersonIndex. A photo in no event or visit is one by itself, with its
/// burst; that, and a day as an occasion, have negative numbers.
using GroupId = std::int64_t;

struct Group {
  GroupId id = 0;
  RowSet rows;
};

/// When a group's photos were taken, as Chronology::instants() has it.
struct Extent {
  GroupId id = 0;
  /// The earliest time, and the lowest row of that time.
  std::pair<std::int64_t, Row> first{TimeColumn::none, UINT32_MAX};
  /// Empty when none has a date.
  std::optional<std::int64_t> last;
};

Extent extent_of(GroupId id, std::span<const Row> rows, const TimeColumn& times);

/// Maps photos to what they have in common, and back. `life` must outlive it. One caller at a time.
class Keys {
 public:
  explicit Keys(Life& life) : life_(life) {}

  /// Parts `rows` into groups, in the order in which each was first met. The groups of Key::person
  /// are humans and those of Key::thing are named pets and objects; both may overlap.
  std::vector<Group> group(Key key, const RowSet& rows);

  /// The same groups without their rows, which is far quicker where they are many.
  std::vector<Extent> extents(Key key, const RowSet& rows);

  /// How many they are, which is quicker still.
  std::size_t count(Key key, const RowSet& rows);

  /// Every photo of these groups.
  RowSet photos_of(Key key, std::vector<GroupId> ids);

 private:
  Life& life_;
};

}  // namespace shoebox
