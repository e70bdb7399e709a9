#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "catalog/sql/database.h"
#include "records/identifiers.h"
#include "records/moment.h"

namespace shoebox {

/// The items whose time of day is known, in the order in which they were taken, and their events.
class Timeline {
 public:
  /// Items in order, as columns. The positions are the recorded ones.
  struct Stretch {
    std::vector<ItemId> items;
    std::vector<Moment> moments;
  };

  explicit Timeline(sql::Database& database) : database_(database) {}

  /// Takes the earliest instant at which an item has come, gone or changed, and gives the items
  /// that it reaches by steps of at most `longest_gap`. The changes among them count as dealt with
  /// when the transaction commits. Empty when no change is left.
  [[nodiscard]] std::optional<Stretch> take_changed_stretch(std::chrono::seconds longest_gap);

  /// `event` is the id of the event's first item.
  void place(ItemId item, std::optional<ItemId> event, const std::optional<Position>& estimate);

 private:
  sql::Database& database_;
};

}  // namespace shoebox
