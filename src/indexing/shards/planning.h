#pragma once

#include <filesystem>
#include <vector>

#include "indexing/picture_model.h"
#include "shoebox/shards.h"

namespace shoebox {

/// As plan_shards(), with any models. The passes to skip are those of `options`.
ShardPlan plan_shards_with(const FindPictureModel& find_model, const FindFaceModel& find_faces,
                           const std::filesystem::path& library,
                           const std::vector<std::filesystem::path>& roots,
                           const IndexOptions& options, const ShardOptions& shards);

}  // namespace shoebox
