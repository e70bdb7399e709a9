#include "life/regroup.h"

#include "life/events.h"

namespace shoebox {

void regroup_events(Timeline& timeline) {
  while (const auto stretch = timeline.take_changed_stretch(longest_pause_in_event)) {
    const std::vector<Placement> placements = group_into_events(stretch->moments);
    for (std::size_t index = 0; index < placements.size(); ++index) {
      const auto& [first, estimate] = placements[index];
      timeline.place(stretch->items[index],
                     first ? std::optional(stretch->items[*first]) : std::nullopt, estimate);
    }
  }
}

}  // namespace shoebox
