#pragma once

#include <string>
#include <vector>

#include "life/life.h"

namespace shoebox::graph {

struct Event {
  RowSet rows;
  Row first = 0;
  std::string given_title;
};

/// The events of the graph. Photos that the story leaves out of its events make one with their
/// visit, or else their burst, so that every photo is in exactly one.
class EventIndex {
 public:
  static constexpr Basis basis = Basis::story;

  static const EventIndex& of(Life& life) { return life.kept<EventIndex>(life); }
  explicit EventIndex(Life& life);

  /// Null for a row without a photo.
  [[nodiscard]] const Event* holding(Row row) const;
  /// Oldest first, which is also the order of their addresses.
  [[nodiscard]] std::vector<const Event*> holding_any(const RowSet& rows) const;
  /// The photos of the events that began on a day, given as day_of() gives it.
  [[nodiscard]] RowSet begun_on(const std::string& day) const;

 private:
  void add_unclaimed(const Story& story);

  const Snapshot& snapshot_;
  /// Oldest first.
  std::vector<Event> events_;
  std::vector<std::uint32_t> by_row_;
};

/// "2021-07-14"; empty for a photo without a date.
std::string day_of(const Moment& moment);

}  // namespace shoebox::graph
