#pragma once

#include <string>

#include "catalog/catalog.h"
#include "shoebox/photo.h"

namespace shoebox {

Photo photo_of(ItemRecord record);

/// "2021-07-14T16:20:05", or just "2021-07-14".
std::string iso_time(std::chrono::local_seconds time, bool with_clock);

}  // namespace shoebox
