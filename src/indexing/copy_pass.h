#pragma once

#include <span>

#include "indexing/run.h"

namespace shoebox {

/// Hashes files that were taken for copies by their fingerprints. One that differs after all leaves
/// its folder to be settled again.
void compare_copies(Run& run, std::span<const FileId> files);

}  // namespace shoebox
