#pragma once

#include <cstdint>

#include "indexing/head_start.h"
#include "indexing/shards/shelf.h"

namespace shoebox {

/// Stores the pictures, hashes, faces, frames and text that the library is owed and the shards
/// have, as the passes would. Returns how many pictures got a vector.
std::int64_t merge_contents(Run& run, Shelf& shelf, const HeadStart::Wanted& wanted);

}  // namespace shoebox
