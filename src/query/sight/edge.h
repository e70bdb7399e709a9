#pragma once

#include <span>

#include "catalog/snapshot.h"
#include "query/sight/phrase_reader.h"
#include "query/sight/sight.h"

namespace shoebox::sight {

/// Asks first whether any candidate shows the description, and then which ones do. It costs one
/// scan of the candidates, and the rest of the library has no say.
Sighting find_description(const Snapshot& snapshot, const Description& description,
                          const RowSet& candidates);

/// The candidates of the same or a very similar subject or scene as `example`.
Sighting find_example(const Snapshot& snapshot, std::span<const float> example,
                      const RowSet& candidates);

}  // namespace shoebox::sight
