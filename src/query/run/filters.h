#pragma once

#include "query/grounding/library_places.h"
#include "query/plan/plan.h"
#include "query/run/selection.h"

namespace shoebox {

/// Doubtful: a photo that fits by its file's time alone, that lacks the clock time asked for, or
/// that misses the clock range by half an hour.
Selection select_by_time(const Snapshot& snapshot, LibraryPlaces& places, const When& when,
                         const RowSet& candidates);

/// Doubtful: a photo just outside a town or district, or with no position on a day spent there.
Selection select_by_place(const Snapshot& snapshot, const LibraryPlaces& places,
                          const InPlace& place, const RowSet& candidates);

Selection select_located(const Snapshot& snapshot, const RowSet& candidates);

}  // namespace shoebox
