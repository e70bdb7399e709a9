#pragma once

#include "catalog/catalog.h"
#include "life/story/story.h"
#include "life/traits.h"

// The parts of a life that take a pass over every photo. For a large library, the first process
// that needs one saves it for the others. Each `snapshot` is one of the catalogue's own.

namespace shoebox {

/// A smaller library's parts are made in a few milliseconds.
inline bool is_large(const Snapshot& snapshot) {
  constexpr Row fewest_rows = 5000;
  return snapshot.row_limit() >= fewest_rows;
}

Outline load_outline(const Catalog& catalog, const Snapshot& snapshot);
Traits load_file_traits(const Catalog& catalog, const Snapshot& snapshot);

}  // namespace shoebox
