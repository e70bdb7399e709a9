#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "ingest/assembly/capture_time.h"
#include "ingest/items.h"

namespace shoebox {

/// For each file, the index of its item's main file, which is its own unless it is a companion.
/// `times` has each file's own time.
std::vector<std::size_t> find_main_files(std::span<const KnownFile> files,
                                         std::span<const CaptureTime> times);

}  // namespace shoebox
