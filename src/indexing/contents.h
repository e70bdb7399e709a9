#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "indexing/picture_model.h"
#include "indexing/run.h"

namespace shoebox {

/// Runs all the passes that follow the headers. Returns how many pictures it embedded.
std::int64_t read_contents(Run& run, const PictureModel& model, const FindFaceModel& find_faces,
                           const std::vector<std::filesystem::path>& roots,
                           const IndexOptions& options);

}  // namespace shoebox
