#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "catalog/snapshot.h"

namespace shoebox {

/// By row: a number shared by the photos taken within a few hundred metres of one point, or
/// `nowhere` for a photo without a position.
std::vector<std::int32_t> number_spots(const Snapshot& snapshot, std::int32_t nowhere);

}  // namespace shoebox
