#pragma once

#include "life/life.h"
#include "query/grounding/library_places.h"
#include "query/plan/plan.h"
#include "query/run/selection.h"

namespace shoebox {

// Each selects from the whole library.

/// Doubtful: a photo that fits by its file's time alone, that lacks the clock time asked for, or
/// that misses the clock range by half an hour.
Selection select_by_time(Life& life, LibraryPlaces& places, const When& when);

/// Doubtful: a photo just outside a town or district, or with no position on a day spent there.
Selection select_by_place(Life& life, const LibraryPlaces& places, const InPlace& place);

}  // namespace shoebox
