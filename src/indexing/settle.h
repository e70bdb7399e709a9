#pragma once

#include "indexing/run.h"

namespace shoebox {

/// Turns the stored files into items and events wherever they have changed, and publishes them.
/// With `all_files_are_read`, it also removes the items that have no file left. True when any
/// folder had to be assembled.
bool settle(Run& run, bool all_files_are_read);

}  // namespace shoebox
